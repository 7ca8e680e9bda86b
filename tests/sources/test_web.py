import gzip
import itertools
import shutil
import ssl
import subprocess
import time
from email.utils import formatdate

import pytest

from onto_induce.errors import InputError
from onto_induce.sources import read_documents
from onto_induce.sources.web import fetch, guard, transport

TEXT, XML = {"Content-Type": "text/plain"}, {"Content-Type": "application/xml"}


def texts(corpus):
    return sorted(document.text for document in corpus.documents)


def reasons(corpus):
    return " ".join(skipped.reason for skipped in corpus.skipped)


def page(text, *links):
    return f"<p>{text}</p><nav>{''.join(f'<a href={link}>link</a>' for link in links)}</nav>"


def redirect(target):
    return 302, {"Location": target}, ""


def sitemap(kind, entry, urls):
    entries = "".join(f"<{entry}><loc> {url} </loc></{entry}>" for url in urls)
    return f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'


def test_a_page_records_its_address_and_dates(serve):
    headers = {"Last-Modified": "Sun, 17 May 2020 08:00:00 GMT", "Content-Type": "text/html; charset=iso-8859-15"}
    site = serve({"/old": redirect("/oboe#top"), "/oboe": (200, headers, page("cœur", "/next").encode("iso-8859-15"))})
    (document,) = read_documents([f"{site.url}/old"]).documents
    assert (document.id, document.text, document.date) == (f"{site.url}/oboe", "cœur", "2020-05-17")
    assert dict(document.fields) == {"url": document.id, "retrieved": time.strftime("%Y-%m-%d", time.gmtime())}
    assert site.paths == ["/old", "/oboe"]
    assert site.log[0].headers["User-Agent"].startswith("onto-induce/")


def test_the_format_comes_from_the_type_or_the_name(serve, make):
    site = serve(
        {
            "/get": (200, {"Content-Type": "application/pdf"}, make.pdf([(60, 500, 10, "one")])),
            "/a.md": (200, TEXT, "*two*"),
            "/photo": (200, {"Content-Type": "image/png"}, "x"),
        }
    )
    corpus = read_documents([site.url + path for path in [*site.routes, "/gone"]])
    assert texts(corpus) == ["one", "two"]
    assert "status 404" in reasons(corpus)
    assert "is image/png" in reasons(corpus)


def test_a_list_is_fetched_only_when_it_is_named(serve, tmp_path):
    site = serve({"/a": "one", "/b": "two"})
    (tmp_path / "pages.txt").write_text(f"# ours\r\n{site.url}/a\r\n\r\n{site.url}/b?utm_source=x\r\n", "utf-16")
    (tmp_path / "map.xml").write_text(sitemap("urlset", "url", [f"{site.url}/a"]))
    assert reasons(read_documents([tmp_path])).count("Name it as a source of its own") == 2
    assert not site.log
    assert [d.id for d in read_documents([tmp_path / "pages.txt"]).documents] == [f"{site.url}/a", f"{site.url}/b"]
    assert texts(read_documents([tmp_path / "map.xml"])) == ["one"]


def test_a_sitemap_index_leads_to_the_pages_of_its_own_site(serve):
    site, other = serve({"/a": page("one", "/c"), "/b": "two"}), serve({})
    part = gzip.compress(sitemap("urlset", "url", [f"{site.url}/a", f"{site.url}/b", other.url]).encode())
    site.routes["/part.xml.gz"] = (200, {"Content-Type": "application/gzip"}, part)
    site.routes["/map"] = (200, XML, sitemap("sitemapindex", "sitemap", [f"{site.url}/part.xml.gz", f"{site.url}/map"]))
    corpus = read_documents([f"{site.url}/map"])
    assert (texts(corpus), reasons(corpus)) == (["one", "two"], "1 of its addresses are on other sites.")
    assert not other.log


def test_a_crawl_keeps_to_its_site_its_limit_and_robots_txt(serve):
    other = serve({"/": "elsewhere"})
    links = ["/about", "a", "a#part", "/private/x.html", other.url, "logo.png", "mailto:x", "'/trap' rel=nofollow"]
    site = serve(
        {
            "/robots.txt": (200, TEXT, "User-agent: *\nDisallow: /\n\nUser-agent: onto-induce\nDisallow: /priv*.html$"),
            "/docs/": page("start", *links),
            "/docs/a": page("a", "b", "/docs/"),
            "/docs/b": '<meta name=robots content="nofollow">' + page("b", "c"),
            "/about": page("about"),
        }
    )
    corpus = read_documents([f"{site.url}/docs/"], crawl=50)
    assert site.paths == ["/docs/", "/docs/a", "/docs/b", "/about"]
    assert reasons(corpus) == "is closed to crawlers by the site's robots.txt."
    assert not other.log
    assert texts(read_documents([f"{site.url}/docs/"], crawl=2)) == ["a", "start"]


def test_an_endless_site_ends_at_the_limit(serve):
    site = serve({"/": lambda query: page(number := int(query.get("n", 0)), f"/?n={number + 1}")})
    corpus = read_documents([site.url], crawl=5)
    assert (len(site.paths), len(corpus.documents)) == (5, 5)
    assert "past the limit of 5" in reasons(corpus)


def test_robots_txt_holds_after_a_redirect_and_when_it_fails(serve):
    site = serve({"/robots.txt": "User-agent: *\nDisallow: /b", "/a": redirect("/b"), "/b": "x"})
    assert "robots.txt" in reasons(read_documents([f"{site.url}/a"]))
    site.routes["/robots.txt"] = (500, {}, "")
    assert "robots.txt cannot be read" in reasons(read_documents([f"{site.url}/b"]))
    assert site.paths == ["/a"]


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(fetch.time, "sleep", asked.append)
    return asked


def test_the_pace_follows_the_default_crawl_delay_and_retry_after(serve, waits, monkeypatch):
    monkeypatch.setattr(fetch, "DELAY", 10)
    busy = [(429, {"Retry-After": "70"}, ""), (503, {"Retry-After": formatdate(time.time() + 100, usegmt=True)}, "")]
    site = serve({"/a": [*busy, "one"]})
    assert texts(read_documents([f"{site.url}/a"])) == ["one"]
    site.routes |= {"/robots.txt": "User-agent: *\nCrawl-delay: 40", "/a": "one"}
    read_documents([f"{site.url}/a"])
    assert waits == pytest.approx([10, 70, 100, 40], abs=5)


def test_a_server_that_asks_for_a_long_wait_or_keeps_failing_is_left_alone(serve):
    site = serve({"/a": (429, {"Retry-After": "3600"}, ""), "/b": "two"})
    assert reasons(read_documents([f"{site.url}/a", f"{site.url}/b"])).count("wait 3,600 s") == 2
    assert site.paths == ["/a"]
    site = serve({f"/{number}": (500, {}, "") for number in range(9)})
    assert "keeps failing" in reasons(read_documents([site.url + path for path in site.routes]))
    assert len(set(site.paths)) == 3


def test_limits_of_size_time_and_redirects(serve, monkeypatch):
    def drip():
        for _ in range(100):
            time.sleep(0.05)
            yield "x"

    monkeypatch.setattr(transport, "MAX_BYTES", 1 << 20)
    site = serve(
        {
            "/endless": (200, {}, itertools.repeat("x" * 9999)),
            "/packed": (200, {"Content-Encoding": "gzip"}, gzip.compress(b"x" * 9_000_000)),
            "/loop": redirect("/loop"),
            "/file": redirect("file:///a.txt"),
        }
    )
    found = reasons(read_documents([site.url + path for path in site.routes]))
    assert found.count("larger than 1 MB") == 2
    assert "more than 5 times" in found
    assert "not a web address" in found
    monkeypatch.setattr(transport, "MAX_SECONDS", 1)
    site.routes["/slow"] = (200, {}, drip())
    assert "took more than 1 s" in reasons(read_documents([f"{site.url}/slow"]))


def test_a_page_that_breaks_off_is_not_kept(serve, tmp_path):
    site = serve({"/": (200, {"Content-Length": "99"}, "half")})
    assert "broke off" in reasons(read_documents([site.url], cache=tmp_path))
    assert not list(tmp_path.glob("web/*"))


def test_a_second_run_fetches_only_what_is_missing(serve, tmp_path):
    site = serve({"/": page("start", "/a", "/b"), "/a": "one"})
    read_documents([site.url], crawl=9, cache=tmp_path)
    site.routes["/b"] = "two"
    site.log.clear()
    corpus = read_documents([site.url], crawl=9, cache=tmp_path)
    assert (texts(corpus), site.paths) == (["one", "start", "two"], ["/b"])
    site.log.clear()
    assert (read_documents([site.url], crawl=9, cache=tmp_path), site.log) == (corpus, [])
    for path in tmp_path.glob("web/*"):
        path.write_bytes(path.read_bytes()[:-1])
    assert texts(read_documents([site.url], crawl=9, cache=tmp_path)) == texts(corpus)


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 10.1.2.3 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1%1 fd00::1 fec0::1 "  # noqa: SIM905
    "::ffff:10.1.2.3 64:ff9b::10.1.2.3 2002:a01:203::".split(),
)
def test_private_addresses(address):
    assert not guard.is_public(address)


def test_public_addresses():
    assert all(map(guard.is_public, ["93.184.215.14", "2606:2800::1", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e"]))


@pytest.mark.parametrize("host", ["127.0.0.1", "intranet.test"])
def test_a_public_page_cannot_lead_to_a_private_address(serve, internet, host):
    inside = serve({"/named": "named", "/secret": "secret"})
    secret = f"http://{host}:{inside.server_port}/secret"
    site = serve({"/ok": "public", "/go": redirect(secret), "/list": (200, TEXT, secret)})
    public = f"http://public.test:{site.server_port}"
    corpus = read_documents([*(public + path for path in site.routes), secret.replace("secret", "named")])
    assert texts(corpus) == ["named", "public"]
    assert reasons(corpus).count("a private address") == 2
    assert inside.paths == ["/named"]


@pytest.mark.skipif(not shutil.which("openssl"), reason="apt-get install openssl")
def test_https_is_checked_against_the_name_and_not_the_address(serve, internet, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    names = ["-subj", "/CN=public.test", "-addext", "subjectAltName=DNS:public.test"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", *names, *files], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    packed = gzip.compress(b"one")
    chunks = [b"%x\r\n%s\r\n" % (len(part), part) for part in (packed[:4], packed[4:], b"")]
    site = serve({"/": (200, {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}, chunks)}, tls)
    internet.names["turning.test"] = [internet.public, "127.0.0.1"]
    corpus = read_documents([f"https://{name}.test:{site.server_port}/" for name in ("public", "other", "turning")])
    assert texts(corpus) == ["one"]
    assert "no valid certificate" in reasons(corpus)
    assert "a private address" in reasons(corpus)


def test_a_name_that_turns_private_is_not_connected_to(serve, internet):
    site = serve({"/": "secret"})
    internet.names["turning.test"] = [internet.public, "127.0.0.1"]
    assert "a private address" in reasons(read_documents([f"http://turning.test:{site.server_port}/"]))
    assert not site.log


def test_a_proxy_is_not_asked_for_a_private_address(serve, internet, monkeypatch):
    proxy = serve({"/go": redirect("http://intranet.test/secret"), "/ok": "public"})
    monkeypatch.setenv("no_proxy", "nothing.test")
    monkeypatch.setenv("http_proxy", proxy.url)
    corpus = read_documents(["http://public.test/go", "http://public.test/ok"])
    assert (texts(corpus), proxy.paths) == (["public"], ["/go", "/ok"])


def test_a_login_goes_only_to_the_named_server(serve, internet, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login user password word\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    other = serve({"/": "one"})
    site = serve({"/": redirect(f"http://other.test:{other.server_port}/")})
    assert texts(read_documents([site.url])) == ["one"]
    assert "Authorization" in site.log[-1].headers
    assert not any("Authorization" in request.headers for request in other.log)
    with pytest.raises(InputError, match="netrc") as error:
        read_documents([site.url.replace("//", "//user:sesame@")])
    assert "sesame" not in str(error.value)


def test_an_unknown_host_is_skipped_with_its_reason(internet):
    assert "cannot be reached" in reasons(read_documents(["http://unknown.test/"]))
