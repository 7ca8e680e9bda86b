"""The verb `review`."""

from typing import TYPE_CHECKING

from onto_induce.files import PathLike
from onto_induce.workspace import Workspace

if TYPE_CHECKING:
    from onto_induce.web.review.server import ReviewServer


def review(folder: PathLike, *, port: int = 0) -> "ReviewServer":
    """Serve the review page of a workspace from a background thread, on loopback. Port 0 is any free one.

    Open the result's `url` in a browser, and `close` it at the end.
    """
    from onto_induce.web.review.server import ReviewServer

    return ReviewServer(Workspace.open(folder), port)
