"""Fetching catalogue packs. Nothing else in the program uses the network."""

import logging
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from game.core.errors import FrontierError, InputError
from game.sokoban.catalogue import Listing, Source, catalogue
from game.sokoban.library import import_bytes, loose
from game.sokoban.pack import Pack

SILENCE_SECONDS = 10.0  # The longest wait for a connection, or for its next bytes.
SOURCE_SECONDS = 60.0
CHUNK_BYTES = 256
Report = Callable[[float], None]


class DownloadFailed(FrontierError):
    """No source gave the pack. The message says how to import it by hand."""

    def __init__(self, listing: Listing, reason: str) -> None:
        self.listing, self.reason = listing, reason
        super().__init__(
            f"{listing.title} could not be downloaded ({reason}). Save {listing.sources[0].url} with a browser, "
            "then drop the file on the window or run `frontier levels import FILE`."
        )


def find_listing(name: str) -> Listing:
    """The catalogue pack with that name or title. Raises `InputError`."""
    for listing in catalogue().values():
        if loose(name) in (listing.name, loose(listing.title)):
            return listing
    raise InputError(f"the catalogue has no pack called {name!r}; choose from {', '.join(catalogue())}")


def download(listing: Listing, report: Report = lambda fraction: None) -> Pack:
    """Add `listing` to the library from the first source that has the right bytes. `report` may raise, to cancel."""
    reasons = []
    for source in listing.sources:
        try:
            data = _fetch(source, report)
        except _SourceFailed as failure:
            reasons.append(str(failure))
        else:
            return import_bytes(data, listing.name)
    raise DownloadFailed(listing, "; ".join(dict.fromkeys(reasons)))


def address_of(source: Source) -> str:
    """The URL to ask, which is on the mirror if `FRONTIER_MIRROR` names one."""
    mirror = os.environ.get("FRONTIER_MIRROR", "").strip()
    if mirror and not mirror.lower().startswith(("http://", "https://")):
        raise InputError(f"FRONTIER_MIRROR is {mirror!r}, and must look like http://host:port")
    return mirror.rstrip("/") + urlsplit(source.url).path if mirror else source.url


class _SourceFailed(Exception):
    pass


@dataclass
class _Meter:
    """A progress bar as pooch expects one. It also ends a transfer that is too long or too slow."""

    size: int
    report: Report
    deadline: float
    total: int = 0
    received: int = 0

    def update(self, amount: int) -> None:
        self.received += amount
        self.report(min(1.0, self.received / self.size))
        if time.monotonic() > self.deadline:
            raise _SourceFailed("the server is too slow")
        # Pooch counts every chunk as a full one, so only this many prove that the file is too long.
        if self.received > self.size * CHUNK_BYTES:
            raise _SourceFailed("the file is not the published one")

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        self.report(1.0)


def _fetch(source: Source, report: Report) -> bytes:
    import pooch
    import requests

    pooch.get_logger().setLevel(logging.WARNING)
    url = address_of(source)
    report(0.0)
    downloader = pooch.HTTPDownloader(
        progressbar=_Meter(source.size, report, time.monotonic() + SOURCE_SECONDS),
        chunk_size=CHUNK_BYTES,
        timeout=SILENCE_SECONDS,
        allow_redirects=url == source.url,  # With a mirror, nothing else is contacted.
    )
    with tempfile.TemporaryDirectory() as folder:
        try:
            return Path(pooch.retrieve(url, f"sha256:{source.sha256}", "pack", folder, None, downloader)).read_bytes()
        except requests.Timeout as error:
            raise _SourceFailed("the server did not answer in time") from error
        except requests.HTTPError as error:
            raise _SourceFailed(f"the server answered {getattr(error.response, 'status_code', '')}") from error
        except requests.RequestException as error:
            raise _SourceFailed("there is no connection to the server") from error
        except ValueError as error:
            raise _SourceFailed("the file is not the published one") from error
