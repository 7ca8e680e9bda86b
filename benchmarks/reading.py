"""CPU time of `read_documents` on each format, as a ratio to the least that could be done with the same files.

python -m benchmarks.reading FOLDER    # FOLDER holds corpus.jsonl.gz
"""

import csv
import gzip
import html
import json
import re
import sys
import tempfile
import textwrap
from functools import partial
from pathlib import Path

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from benchmarks.common import cpu_seconds
from onto_induce.sources import read_documents
from onto_induce.tables import write_table

MARKDOWN = MarkdownIt()
PEERS = {
    "jsonl.gz": lambda path: [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()],
    "csv": lambda path: list(csv.reader(path.read_text("utf-8").splitlines(keepends=True))),
    "txt": lambda path: " ".join(path.read_text("utf-8").split()),
    "html": lambda path: BeautifulSoup(path.read_text("utf-8"), "lxml").get_text(),
    "md": lambda path: BeautifulSoup(MARKDOWN.render(path.read_text("utf-8")), "lxml").get_text(),
}


def write_formats(texts, folder):
    write_table(folder / "all.csv", ["text"], [[text] for text in texts])
    for number, text in enumerate(texts):
        paragraphs = re.findall(r"(?:[^.]+\.?){1,4}", text)
        contents = {
            "txt": "\n\n".join(textwrap.fill(paragraph, 78) for paragraph in paragraphs),
            "html": "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs),
            "md": "\n\n".join(paragraph.strip() for paragraph in paragraphs),
        }
        for suffix, content in contents.items():
            (folder / f"{number}.{suffix}").write_text(content, "utf-8")


def main(corpus):
    csv.field_size_limit(1 << 30)
    texts = [document.text for document in read_documents([corpus]).documents]
    print(f"{len(texts):,} documents, {sum(len(text.split()) for text in texts):,} words\nformat\tCPU s\tratio")
    with tempfile.TemporaryDirectory() as folder:
        write_formats(texts, Path(folder))
        for suffix, peer in PEERS.items():
            paths = sorted(Path(folder).glob(f"*.{suffix}")) or [corpus]
            ours, theirs = cpu_seconds(partial(read_documents, paths)), cpu_seconds(partial(list, map(peer, paths)))
            print(f"{suffix}\t{ours:.2f}\t{ours / theirs:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "corpus.jsonl.gz")
