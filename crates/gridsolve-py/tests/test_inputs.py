"""Every form of a board reads like its text, and a bad one is refused with its cause."""

import collections
import enum
import json
import subprocess
import sys

import gridsolve
import networkx
import numpy
import pytest

TYPES = ["?", "i1", "u1", "<i2", ">u2", ">i4", "u4", "i8", ">i8", "u8", "f4", "f8"]


def text_of(board):
    return "\n".join(" ".join(str(int(cell)) for cell in row) for row in board)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", [(3, 5), (67, 130)])
@pytest.mark.parametrize("puzzle", ["lights", "crosses"])
def test_arrays(puzzle, shape, dtype):
    board = numpy.random.default_rng(1).integers(0, 2, shape).astype(dtype)
    repeated = numpy.broadcast_to(board[0], shape)
    for view in [board, board.T, board[::-1, ::2], numpy.asfortranarray(board), repeated]:
        expected = gridsolve.solve(puzzle, text_of(view))
        assert gridsolve.solve(puzzle, view) == expected
        assert (
            gridsolve.solve(puzzle, (view.astype(int) if "f" in dtype else view).tolist())
            == expected
        )
        assert gridsolve.solve(puzzle, list(view)) == expected


@pytest.mark.parametrize("options", [{"colours": 3}, {"colours": 12}, {"wrap": True}])
def test_a_large_array_takes_the_rules(options):
    board = numpy.ones((16, 21), int)
    options = {**options, "any": True}
    assert gridsolve.solve("lights", board, options) == gridsolve.solve(
        "lights", text_of(board), options
    )


def test_a_masked_cell_is_a_hole():
    board = numpy.ma.masked_array(numpy.ones((15, 15), int), numpy.eye(15))
    text = "\n".join("1" * at + "_" + "1" * (14 - at) for at in range(15))
    assert gridsolve.solve("lights", board) == gridsolve.solve("lights", text)


def test_arrays_within_levels_and_options():
    machine = {"target": numpy.array([70, 3]), "matrix": numpy.array([[1, 0], [1, 1]])}
    assert gridsolve.solve("counters", machine).plan == [67, 3]
    dark = numpy.zeros((3, 3), bool)
    assert gridsolve.solve("lights", dark, target=~dark, colours=numpy.int8(2)).answer == 5


def test_values_become_the_json_that_python_writes():
    colours = enum.IntEnum("Colours", {"THREE": 3}).THREE
    for value in [
        [],
        {},
        [None, True, False, 0, -7, 1 << 63, -(1 << 90), 0.25, colours],
        {"a": ({"b": [[], ()]},), 5: 'é"\\\n\x00😀'},
        collections.OrderedDict(z=1, a=2),
    ]:
        expected = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        assert gridsolve._native.to_json(value) == expected
    assert gridsolve._native.to_json(collections.ChainMap({"a": 1})) == '{"a":1}'


def test_a_graph():
    graph = networkx.MultiGraph([("a", "b"), ("a", "b"), ("b", (1, 2)), ("b", "b")])
    result = gridsolve.solve("lights", graph)
    assert result.plan == {"a": 0, "b": 1, (1, 2): 0}
    assert gridsolve.check("lights", graph, result) == 1
    assert result._repr_svg_().startswith("<svg")
    assert gridsolve.solve("lights", graph, colours=3).plan["b"] == 2
    assert gridsolve.solve("lights", graph, uniform=True).answer == 0
    assert gridsolve.solve("lights", graph, target={"a": 0, "b": 0, (1, 2): 1}).plan["a"] == 1
    assert gridsolve.solve("lights", networkx.DiGraph([(1, 0)])).plan == {1: 1, 0: 0}


def test_a_grid_graph_is_the_board():
    assert gridsolve.solve("lights", networkx.grid_2d_graph(5, 5)).answer == 15


def test_a_graphs_own_lights():
    graph = networkx.complete_graph("ab")
    graph.nodes["a"]["lit"] = True
    with pytest.raises(ValueError, match="'b' has no `lit`"):
        gridsolve.solve("lights", graph)
    graph.nodes["b"]["lit"] = False
    result = gridsolve.solve("lights", graph)
    assert result.certificate == {"a": 1, "b": 1}
    assert gridsolve.check("lights", graph, result) == -1
    assert gridsolve.survey("lights", like=graph).quiet_patterns == [{"a": 1, "b": 1}]


def large(cell):
    board = numpy.ones((20, 20), int)
    board[3, 4] = cell
    return board


def circular():
    rows = []
    rows.append(rows)
    return rows


@pytest.mark.parametrize(
    ("puzzle", "value", "options", "cause"),
    [
        ("lights", [[1, 0], [1]], {}, "row 2 has 1"),
        ("crosses", [[1, 0], [1]], {}, "row 2 is not as long"),
        ("lights", [[0.5, 1]], {}, "0.5"),
        ("crosses", [[0.5, 1]], {}, "0.5"),
        ("crosses", [[1, 1], [1, 2]], {}, "row 2: found `2`"),
        ("crosses", [], {}, "0"),
        ("lights", [[float("nan")]], {}, "NaN"),
        ("lights", [numpy.ones(2) / 2], {}, "0.5"),
        ("lights", {("lights",): [1]}, {}, "tuple, expected a string as a key"),
        ("lights", ["\ud800"], {}, "surrogate"),
        ("lights", numpy.full((20, 20), 1.5), {}, "1.5"),
        ("lights", large(2), {}, "found 2 at row 4, column 5"),
        ("lights", large(256), {}, "256"),
        ("lights", large(-1), {}, "-1"),
        ("lights", numpy.ones((2, 2, 2), int), {}, "row"),
        ("lights", [[1 << 70]], {}, "whole numbers"),
        ("lights", [], {}, "no"),
        ("lights", circular(), {}, "holds itself"),
        ("lights", {1, 2}, {}, "set"),
        ("lights", None, {}, "None"),
        ("atelier", [[1]], {}, "is a text"),
        ("counters", networkx.path_graph(2), {}, "graph"),
        ("14927", [[1, 1]], {}, "14927 takes"),
        ("light", "1", {}, "no puzzle or judge"),
        ("lights", "1", {"colour": 3}, "no option `colour`"),
        ("lights", "1", {"wrap": "no"}, "`wrap`: expected true or false"),
        ("lights", "1", {"colours": 2.5}, "`colours`: expected a number"),
        ("lights", "1", {"colours": 3, "colors": 4}, "twice"),
        ("lights", "1", {"time_limit": "soon"}, "`time_limit`: expected a time"),
        ("lights", "1", {"picks": 2}, "`picks` is for atelier"),
        ("lights", "1", {"target": [[7]]}, "`target`, "),
    ],
)
def test_refusals(puzzle, value, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        gridsolve.solve(puzzle, value, **options)


def test_a_fault_in_a_text_has_its_place():
    with pytest.raises(ValueError, match="line 2, column 3") as caught:
        gridsolve.solve("lights", "101\n107")
    assert (caught.value.line, caught.value.column) == (2, 3)


def test_it_needs_no_other_package():
    script = (
        "import sys; sys.modules.update(numpy=None, networkx=None); import gridsolve;"
        "print(gridsolve.solve('lights', [[1]]).answer)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"
