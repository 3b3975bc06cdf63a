"""The way to the site: through which proxy, trusting which certificates, and under which name."""

import os
import ssl
from importlib.metadata import PackageNotFoundError, metadata
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3

from aoc import __version__
from aoc.errors import SiteError
from aoc.puzzle import SITE

_NAME = "aoc-evening"


def proxy() -> str | None:
    """As the standard library reads them; `http_proxy` alone counts too, as it does for advent-of-code-data."""
    proxies = getproxies()
    address = proxies.get("https") or proxies.get("http")
    if not address or proxy_bypass(urlsplit(SITE).netloc):
        return None
    return address if "://" in address else f"http://{address}"


def pool_manager() -> urllib3.PoolManager:
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the system's store
    if os.path.isfile(bundle := os.environ.get("SSL_CERT_FILE", "")):  # noqa: PTH113
        context.load_verify_locations(bundle)  # which macOS and Windows would not look at
    if (address := proxy()) is None:
        return urllib3.PoolManager(ssl_context=context)
    try:
        login, _, place = urlsplit(address).netloc.rpartition("@")
        headers = urllib3.make_headers(proxy_basic_auth=unquote(login)) if login else None
        return urllib3.ProxyManager(f"{urlsplit(address).scheme}://{place}", proxy_headers=headers, ssl_context=context)
    except ValueError:  # its message could hold the password
        raise SiteError("The proxy in HTTPS_PROXY or http_proxy is not valid. Write it as http://HOST:PORT.") from None


def user_agent(contact: str | None, via: str) -> str:
    contacts = "; ".join(filter(None, (_maintainer(), contact)))
    return f"{_NAME}/{__version__}{f' ({contacts})' if contacts else ''} via {via}"


def _maintainer() -> str | None:
    try:
        fields = metadata(_NAME)
    except PackageNotFoundError:
        return None
    given = (
        value for key in ("Maintainer-email", "Author-email", "Project-URL") for value in fields.get_all(key) or ()
    )
    address: str = next(given, "")
    return " ".join(address.rpartition(", ")[2].split()).encode("ascii", "ignore").decode() or None
