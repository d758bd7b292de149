"""The package gives what the command gives."""

import doctest
import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import gridsolve
import pytest
from support import command, objects

ROOT = Path(__file__).parents[3]
RULES = [
    ("atelier", "--picks 2 --weights 1,2,3,4", {"picks": 2, "weights": [1, 2, 3, 4]}),
    ("crosses", "", {}),
    ("counters", "", {}),
    ("lights", "", {"wrap": False, "press": None}),
    ("lights", "--colours 3 --wrap", {"colors": 3, "wrap": True}),
    ("lights", "--hex --uniform", {"hex": True, "uniform": True}),
    ("lights", "--press 0,0:0,1:-1,2", {"press": [(0, 0), (0, 1), (-1, 2)]}),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("puzzle", "flags", "options"), RULES)
def test_every_puzzle(puzzle, flags, options, seed):
    text = command(f"gen {puzzle} {flags} --size 4 --seed {seed}")
    result = gridsolve.solve(puzzle, text, **options)
    assert [result.to_dict()] == objects(f"solve {puzzle} {flags}", text)
    assert gridsolve.check(puzzle, text, result, options) == result.answer
    assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")

    [made] = gridsolve.generate(puzzle, size=4, seed=seed, **options)
    assert gridsolve.solve(puzzle, made, options if isinstance(made, str) else None) == result


def test_every_judge():
    names = [line.split()[0] for line in command("judges").splitlines() if line[:1].isalnum()]
    assert len(names) > 15
    for judge in names:
        [text] = ["3x2:e2a619577,b4"] if judge == "flip" else gridsolve.generate(judge, seed=1)
        assert judge == "flip" or text == command(f"gen {judge} --seed 1")
        result = gridsolve.solve(judge, text)
        assert result.output == command(f"solve {judge}", text)
        cases = [case.to_dict() for case in result.cases or [result]]
        plain = [{name: case[name] for name in case if name != "output"} for case in cases]
        assert plain == objects(f"solve {judge}", text)
        scores = [case["answer"] for case in cases]
        assert gridsolve.check(judge, text, result) == getattr(result, "answer", scores)


def test_a_sum_is_checked():
    text = "[#.] (0) (0,1) {70,3}\n[#] (0) {5}"
    result = gridsolve.solve("aoc2025-10-2", text)
    assert result.answer == 75
    result.answer = 74
    with pytest.raises(ValueError, match="score 75"):
        gridsolve.check("aoc2025-10-2", text, result)


def test_a_pack():
    pack = gridsolve.generate("lights", size=(4, 5), presses=(3, 6), unique=True)
    flags = "--size 4x5 --presses 3..6 --unique"
    assert pack == objects(f"gen lights {flags}")
    results = gridsolve.solve("lights", pack, each=True, count_plans=True)
    assert [result.shortest_plans for result in results] == [1] * 4
    assert gridsolve.check("lights", pack, results, each=True) == [3, 4, 5, 6]
    with pytest.raises(ValueError, match="result 1: illegal plan"):
        gridsolve.check("lights", pack, results[::-1], each=True)


def test_a_survey():
    survey = gridsolve.survey("lights", size=4, colours=2)
    assert [survey.to_dict()] == objects("survey lights --size 4")


def test_notes_are_warnings():
    with pytest.warns(UserWarning, match="skipped the title"):
        assert gridsolve.solve("lights", "My board\n111\n111\n111").answer == 5


def test_a_result_is_short_and_can_be_pickled():
    result = gridsolve.solve("lights", ["1" * 40] * 40)
    assert len(repr(result)) < 80
    assert pickle.loads(pickle.dumps(result))._repr_svg_() == result._repr_svg_()


@pytest.mark.parametrize("page", ["README.md", "docs/packages.md", "crates/gridsolve-py/README.md"])
def test_the_manual(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > 0
    assert failed == 0
