import gzip
import os
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.errors import InputError
from onto_induce.model import Document
from onto_induce.sources import read_documents


def fill(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def ids(corpus):
    return [document.id for document in corpus.documents]


def test_the_examples_are_read_whole(examples):
    corpus = read_documents([examples / "corpus"])
    assert not corpus.skipped
    assert ids(corpus) == sorted(p.relative_to(examples / "corpus").as_posix() for p in examples.glob("corpus/*/*"))
    english = " ".join(d.text for d in corpus.documents if d.id.startswith("en/")).lower()
    assert [term for term in (examples / "terms.txt").read_text().lower().splitlines() if term not in english] == []


def test_hidden_files_and_our_own_output_are_not_input(tmp_path):
    page = '<meta name="generator" content="onto-induce"><p>Oboe'
    contents = {
        "a.txt": "one",
        "sub/b.md": "two",
        "sub/project.toml": "name = 'not ours'",
        ".git/c.txt": "three",
        "~$d.docx": "four",
        "out/project.toml": "format = 1",
        "out/e.txt": "five",
        "site/index.html": page,
        "site/f.txt": "six",
        "report.html": page,
        "next/g.txt": "seven",
        "terms.txt": "eight",
    }
    corpus = read_documents([fill(tmp_path, contents)], exclude=[tmp_path / "next", tmp_path / "terms.txt"])
    assert ids(corpus) == ["a.txt", "sub/b.md"]
    assert [skipped.source for skipped in corpus.skipped] == ["report.html", "sub/project.toml"]


def test_loops_pipes_and_broken_links_do_not_stop_a_folder(tmp_path):
    fill(tmp_path, {"sub/a.txt": "one"})
    (tmp_path / "sub/loop").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to("self")
    (tmp_path / "gone.txt").symlink_to("nowhere")
    os.mkfifo(tmp_path / "pipe.txt")
    corpus = read_documents([tmp_path])
    assert ids(corpus) == ["sub/a.txt"]
    assert [skipped.source for skipped in corpus.skipped] == ["gone.txt", "pipe.txt", "self"]


def test_a_missing_source_is_an_error():
    with pytest.raises(InputError, match="nowhere: no such file"):
        read_documents(["nowhere"])


def test_a_copy_counts_once_and_a_shared_name_is_told_apart(tmp_path):
    fill(tmp_path, {"x/a.txt": "one\r\n", "x/a (copy).txt": "one", "x/b.txt": "two", "y/b.txt": "three"})
    first, second, third = ids(read_documents([tmp_path / "x", tmp_path / "y"]))
    assert (first, second[:6], third[:6]) == ("a.txt", "b.txt~", "b.txt~")
    assert second != third


@given(st.lists(st.builds(Document, st.text("ab", max_size=2), st.text("xé\r\n \u0301\xad", max_size=4))), st.randoms())
def test_ids_are_unique_and_the_order_of_sources_is_irrelevant(documents, random):
    corpus = read_documents(documents)
    random.shuffle(documents)
    assert read_documents(documents) == corpus == read_documents(corpus.documents)
    assert ids(corpus) == sorted(set(ids(corpus)))


def test_json_lines_load_no_heavy_library(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "oboe"}')
    code = "import sys, onto_induce.sources as s; assert s.read_documents(sys.argv[1:]).documents; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).split()
    assert not {"polars", "numpy", "pypdfium2", "requests"} & set(loaded)


def test_archives_are_read_like_folders(read, make):
    inner = make.zip({"c.txt.gz": gzip.compress(b"three")})
    members = {
        "/abs/../a.txt": "one",
        "d/b.md": "*two*",
        "in.zip": inner,
        "__MACOSX/._a.txt": "x",
        "bad.pdf": "x",
        "": "",
    }
    corpus = read("all.zip", make.zip(members | {"out/project.toml": "", "out/ids.tsv": "", "out/x.txt": "x"}))
    assert [(d.id, d.text) for d in corpus.documents] == [
        ("all.zip/abs/a.txt", "one"),
        ("all.zip/d/b.md", "two"),
        ("all.zip/in.zip/c.txt.gz", "three"),
    ]
    assert [skipped.source for skipped in corpus.skipped] == ["all.zip/bad.pdf"]


def test_archives_that_unpack_without_end_are_refused(reason_for, make, monkeypatch):
    monkeypatch.setattr("onto_induce.tables.zips.MIN_UNPACKED_LIMIT", 1 << 20)
    assert "unpacks to more than 1 MB" in reason_for("a.txt.gz", gzip.compress(b"a" * 3_000_000))
    assert "unpacks to more than 1 MB" in reason_for("a.docx", make.docx("a" * 3_000_000))
    layer = make.zip({"a.txt": "a" * 300_000})
    assert "unpacks to more than 1 MB" in reason_for("wide.zip", make.zip({f"{n}.zip": layer for n in range(9)}))
    layer = make.zip({f"{n}.txt": "" for n in range(100)})
    assert "too many files" in reason_for("many.zip", make.zip({f"{n}.zip": layer for n in range(40)}))
    for _ in range(5):
        layer = make.zip({"again.zip": layer})
    assert "nested more than 4 deep" in reason_for("deep.zip", layer)


def test_a_member_is_never_unpacked_past_its_declared_size(read, make):
    data = make.zip({"a.txt": "a" * 100_000}).replace((100_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    assert read("a.zip", data).skipped[0].reason.startswith("is damaged")
    assert "other than deflate" in read("b.zip", make.zip({"a.txt": "a"}, zipfile.ZIP_BZIP2)).skipped[0].reason
