import pytest

from onto_induce.analysis.senses.rules import Rule, apply_rules
from onto_induce.api.rules import read_rules, write_rules
from onto_induce.errors import InputError
from tests.senses import samples


@pytest.mark.parametrize(
    ("conditions", "fits"),
    [
        ({"form": ("mice",)}, [True, False, False]),
        ({"form": ("Mouse",)}, [False, False, True]),
        ({"before": ("optical",)}, [False, True, False]),
        ({"before": ("an optical", "mickey")}, [False, True, True]),
        ({"after": ("pad",)}, [False, True, False]),
        ({"after": ("cheese",)}, [False, False, False]),
        ({"near": ("Blue cheese",)}, [True, False, False]),
        ({"near": ("cheese",), "form": ("mouse",)}, [False, False, False]),
    ],
)
def test_each_filled_slot_must_fit(conditions, fits):
    contexts = samples.contexts(["Mice eat blue cheeses.", "An optical mouse pads along.", "Mickey Mouse."], "mouse")
    assert [rule is not None for rule in apply_rules([Rule("mouse", "x", **conditions)], contexts)] == fits


@pytest.mark.parametrize("name", ["rules.tsv", "rules.csv", "rules.xlsx"])
def test_rules_come_back_as_they_were_written(tmp_path, name):
    rules = [Rule("mouse", "=device", ("mice",), near=("pad", "hard disk"), confidence=0.9), Rule("mouse", "animal")]
    write_rules(tmp_path / name, rules)
    assert read_rules(tmp_path / name) == rules


def test_learnt_rules_carry_over_to_new_text_and_obey_an_edit(cli, tmp_path):
    corpus, rules = samples.write_corpus(tmp_path / "corpus.jsonl", samples.documents()), tmp_path / "rules.tsv"
    assert cli("senses", corpus, "--term", "mouse", "--rules", rules).status == 0
    new = samples.write_lines(tmp_path / "new.jsonl", samples.context_records(samples.documents(4, 4, seed=1)))

    def decided():
        return [
            row["sense"]
            for row in samples.rows(cli("disambiguate", "--contexts", new, "--rules", rules, "--format", "jsonl"))
        ]

    assert decided() == ["rodent"] * 4 + ["device"] * 4
    header, *rest = rules.read_text().splitlines()
    rules.write_text("\n".join([header, "Mouse\ttoy\tmouse", *rest]))
    assert decided() == ["toy"] * 8


def test_rules_are_read_as_people_type_them(tmp_path):
    (path := tmp_path / "rules.csv").write_text("My rules\n\nTerm;Sense;Near;Confidence\nmouse;device;pad, click;0,8\n")
    assert read_rules(path) == [Rule("mouse", "device", near=("pad", "click"), confidence=0.8)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,sense,neer\nmouse,device,pad", "no column of conditions"),
        ("term,sense,near\nmouse,,pad", "rule 1: needs both"),
        ("term,sense,near,confidence\nmouse,device,pad,7", "no confidence"),
    ],
)
def test_a_bad_rule_is_refused(tmp_path, content, message):
    (path := tmp_path / "rules.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_rules(path)
