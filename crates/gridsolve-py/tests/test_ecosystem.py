"""Many boards on one wiring, and the values of numpy, scipy, pandas and networkx."""

import importlib.metadata

import gridsolve
import networkx
import numpy
import pandas
import pytest
import scipy.sparse


@pytest.mark.parametrize("lights", [6, 150])
def test_boards_on_a_sparse_matrix_are_solved_as_whole_levels_are(lights):
    random = numpy.random.default_rng(1)
    matrix = numpy.eye(lights + 9, lights, dtype=int) - numpy.eye(lights + 9, lights, 2, int)
    matrix += 2 * numpy.eye(lights + 9, lights, -9, int)
    rules = {"colours": 3, "costs": random.integers(1, 9, lights + 9)}
    like = {"lights": numpy.zeros(lights), "matrix": scipy.sparse.csc_array(matrix), **rules}
    boards = random.integers(0, 3, (40, lights))

    results = gridsolve.solve("lights", boards, like=like, each=True)
    levels = [{"lights": board, "matrix": matrix, **rules} for board in boards]
    assert results == gridsolve.solve("lights", levels, each=True, threads=1)
    plans = numpy.asarray(results)
    assert not ((plans @ matrix + boards) % 3).any()
    costs = gridsolve.check("lights", boards, results, like=like, each=True)
    assert costs == list(plans @ rules["costs"])
    assert [result.presses for result in results] == list(plans.sum(axis=1))

    with pytest.raises(ValueError, match="input 1: found 5 lights"):
        gridsolve.solve("lights", boards[:, :5], like=like, each=True)
    with pytest.raises(ValueError, match="each of the 5 lights"):
        gridsolve.solve("lights", {**like, "lights": [0] * 5})


def test_a_result_is_an_array_of_its_plan():
    for board in numpy.ones((3, 3)), pandas.DataFrame(numpy.ones((3, 3))):
        plan = numpy.asarray(gridsolve.solve("lights", board))
        assert plan.tolist() == [[1, 0, 1], [0, 1, 0], [1, 0, 1]]
    hexagon = gridsolve.solve("lights", ["11", "111", "11"], hex=True)
    assert numpy.asarray(hexagon).tolist() == [0, 0, 0, 1, 0, 0, 0]
    with pytest.raises(ValueError, match="no plan"):
        numpy.asarray(gridsolve.solve("lights", [[1, 0]]))
    with pytest.raises(ValueError, match="NaN"):
        gridsolve.solve("lights", pandas.DataFrame([[1, None], [0, 1]]))


def test_several_graphs_with_costs_and_limits():
    dear, locked = networkx.complete_graph("ab"), networkx.complete_graph("xy")
    dear.nodes["b"]["cost"] = 4
    locked.nodes["y"]["limit"] = 0
    results = gridsolve.solve("lights", [dear, locked], each=True, colours=3)
    assert [result.plan for result in results] == [{"a": 2, "b": 0}, {"x": 2, "y": 0}]
    assert gridsolve.check("lights", [dear, locked], results, each=True, colours=3) == [2, 2]
    assert gridsolve.solve("lights", [1, 1], like=dear).plan == {"a": 1, "b": 0}


def test_the_version_and_a_surveys_nullity():
    assert gridsolve.__version__ == importlib.metadata.version("gridsolve")
    assert gridsolve.survey("lights", size=4).nullity == 4
    assert gridsolve.survey("lights", size=2, colours=4).nullity is None


def test_a_series_goes_by_its_labels():
    graph = networkx.path_graph("abc")
    lit = pandas.Series({"c": 0, "b": 1, "a": 1})
    plan = {"a": 1, "b": 0, "c": 0}
    assert gridsolve.solve("lights", lit, like=graph).plan == plan
    assert gridsolve.solve("lights", pandas.Series([1, 1, 0]), like=graph).plan == plan
    assert gridsolve.solve("lights", graph, target=1 - lit).plan == plan
    for boards in [lit], pandas.DataFrame([lit]):
        assert gridsolve.solve("lights", boards, like=graph, each=True)[0].plan == plan
    with pytest.raises(ValueError, match="'c' has no light"):
        gridsolve.solve("lights", lit.rename({"c": "d"}), like=graph)


@pytest.mark.parametrize("lights", [3, 120])
@pytest.mark.parametrize("dtype", [bool, float])
@pytest.mark.parametrize("form", [numpy.asarray, scipy.sparse.csr_array, scipy.sparse.dok_array])
def test_a_matrix_of_any_form(form, dtype, lights):
    matrix = numpy.eye(lights + 1, lights, dtype=dtype)
    level = {"lights": [1.0] * lights, "matrix": form(matrix)}
    assert gridsolve.solve("lights", level).answer == lights
    with pytest.raises(ValueError, match="transpose"):
        gridsolve.solve("lights", {**level, "matrix": form(matrix.T)})
    assert gridsolve.solve("lights", form(numpy.ones((3, 3), dtype))).answer == 5


def test_whole_floats_and_missing_values():
    graph = networkx.complete_graph("ab")
    networkx.set_node_attributes(graph, {"a": 3.0, "b": 2.0}, "cost")
    assert gridsolve.solve("lights", graph).answer == 2
    graph.nodes["a"]["cost"] = 2.5
    with pytest.raises(ValueError, match="scale"):
        gridsolve.solve("lights", graph)
    for dtype in "Int64", "Float64", "boolean":
        board = pandas.DataFrame([[1, pandas.NA], [1, 1]], dtype=dtype)
        assert gridsolve.solve("lights", board) == gridsolve.solve("lights", "1_\n11")
