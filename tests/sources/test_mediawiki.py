"""`collect` against Debian's MediaWiki, installed afresh on SQLite and served by PHP on loopback."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from onto_induce.api.collect import collect
from onto_induce.sources.web import mediawiki

HOME = Path("/usr/share/mediawiki")
PAGES = {
    "Oboe": "The '''oboe''' has a [[double reed]].<ref>A book</ref>\n"
    "== Sizes ==\n* musette\n* cor anglais\n<references/>",
    "Bassoon": "The bassoon has a double reed.\n; Crook : A bent tube.",
    "Dulzaina": "La dulzaina, a double reed of Castile.",
    "Shawm": "An old double reed.",
    "Sarrusophone": "A double reed of metal.",
    "Violin": "The violin has four strings.",
    "Hautboy": "#REDIRECT [[Oboe]]",
}

pytestmark = pytest.mark.skipif(
    not (HOME.is_dir() and shutil.which("php")), reason="apt-get install mediawiki php-cli php-sqlite3"
)


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wiki")
    settings = folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments):
        subprocess.run(["php", HOME / "maintenance" / script, *arguments], env=environment, check=True, cwd=folder)

    with subprocess.Popen(["php", "-S", "127.0.0.1:0", "-t", HOME], env=environment, stderr=subprocess.PIPE) as php:
        try:
            url = re.search(r"http://[\d.:]+", php.stderr.readline().decode())[0]
            places = ["--dbpath", folder, "--confpath", folder, "--server", url, "--scriptpath", ""]
            maintain("install.php", "--dbtype", "sqlite", *places, "--pass", "only-for-this-test", "Reeds", "Admin")
            with settings.open("a") as file:
                file.write(f"wfLoadExtension('Cite');\n$wgRightsText = 'CC0';\n$wgCacheDirectory = '{folder}';\n")
                file.write("$wgPingback = false;\n$wgJobRunRate = 0;\n")
            for title, text in PAGES.items():
                (folder / f"{title}.txt").write_text(text)
            maintain("importTextFiles.php", *folder.glob("*.txt"))
            maintain("rebuildtextindex.php")
            yield url
        finally:
            php.terminate()


def test_articles_come_as_text_with_their_address_date_and_licence(wiki, tmp_path):
    found = collect(tmp_path / "c.jsonl", terms=["oboe", "musette", "theremin"], mediawiki=f"{wiki}/index.php/Oboe")
    (oboe,) = found.documents
    assert oboe.text == "Oboe\n\nThe oboe has a double reed.\n\nSizes\n\n- musette\n- cor anglais"
    assert re.fullmatch(rf"{wiki}/index\.php.*Oboe", oboe.id)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", oboe.date)
    assert (dict(oboe.fields)["license"], dict(oboe.fields)["terms"]) == ("CC0", "musette | oboe")
    assert found.not_found == ("theremin",)


def test_results_are_paged_up_to_the_number_asked_for(wiki, tmp_path, monkeypatch):
    monkeypatch.setattr(mediawiki, "_PAGE_SIZE", 2)
    found = collect(tmp_path / "all.jsonl", terms=["double reed"], mediawiki=wiki)
    assert [document.title for document in found.documents] == ["Bassoon", "Dulzaina", "Oboe", "Sarrusophone", "Shawm"]
    assert "Crook: A bent tube." in found.documents[0].text
    assert collect(tmp_path / "some.jsonl", terms=["double reed"], mediawiki=f"{wiki}/api.php", per_term=3).added == 3
