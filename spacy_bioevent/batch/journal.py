"""The finished shards of a run, kept until its output is whole.

A shard is filed under a hash of its documents, the options, the model and the code. So a second
run reuses exactly what it would have made again, and nothing stale can reach the output.
"""

import hashlib
import json
import shutil
from dataclasses import asdict
from pathlib import Path
from uuid import uuid4

from ..errors import BioeventError
from ..events import Document
from .shards import Result

FORMAT_VERSION = 1


class Journal:
    def __init__(self, folder: Path, settings: str) -> None:
        self.folder, self._settings = folder, settings
        # An empty file is its own proof of being whole, even on a full disk.
        marker = folder / f"bioevent-journal-{FORMAT_VERSION}"
        folder.mkdir(parents=True, exist_ok=True)
        if not marker.exists() and any(folder.iterdir()):
            raise BioeventError(
                f"{folder} is not a journal that this version can resume; delete it to start afresh"
            )
        marker.touch()
        self.clear_drafts()
        self._drafts = folder / f"drafts-{uuid4().hex}"
        self._drafts.mkdir()

    def draft(self, name: str) -> Path:
        """A place to write a thing until it is whole, on the output's own file system."""
        return self._drafts / name

    def clear_drafts(self) -> None:
        for drafts in self.folder.glob("drafts-*"):
            shutil.rmtree(drafts)

    def place_of(self, shard: list[Document]) -> Path:
        digest = hashlib.sha256(self._settings.encode())
        for document in shard:
            ids = [entity.id for entity in document.entities or ()]
            digest.update(repr((document, ids)).encode())
        return self.folder / f"{digest.hexdigest()}.shard"

    def load(self, place: Path) -> Result | None:
        """None where the shard is not done, or did not reach the disk whole."""
        if not place.exists():
            return None
        checksum, _, body = place.read_bytes().partition(b"\n")
        if checksum != _checksum(body):
            return None
        counts, _, output = body.partition(b"\n")
        return Result(output, **json.loads(counts))

    def save(self, place: Path, result: Result) -> None:
        counts = {name: value for name, value in asdict(result).items() if name != "output"}
        body = json.dumps(counts).encode() + b"\n" + result.output
        draft = self.draft(place.name)
        draft.write_bytes(_checksum(body) + b"\n" + body)
        draft.replace(place)

    def holds_work(self) -> bool:
        return any(self.folder.glob("*.shard"))

    def remove(self) -> None:
        # The marker goes last, so that what an interruption leaves is still known as a journal.
        for place in self.folder.glob("*.shard"):
            place.unlink()
        self.clear_drafts()
        shutil.rmtree(self.folder)


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()
