"""Reading and writing whole files, within limits and without leaving half of one."""

import io
import json
import os
import re
import secrets
import shutil
import sys
import tomllib
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from quizgen.wording import QuizgenError, about

MEGABYTE = 2**20
LARGEST_FILE = 50 * MEGABYTE
LARGEST_UNPACKED = 200 * MEGABYTE
MOST_MEMBERS = 50_000
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # a pipe has none
        content = file.read(size or limit + 1) if size <= limit else b""
    if max(size, len(content)) > limit:
        raise QuizgenError("files.too_large", megabytes=limit // MEGABYTE)
    return content


def decode(content: bytes) -> str:
    import chardet

    # Plain ASCII says nothing about the encoding, and would outweigh the one √ in a file of answers.
    telling = re.sub(rb"(?<=[\x01-~]{2})[\x01-~]+(?=[\x01-~]{2})", b" ", content)
    encoding = chardet.detect(telling, max_bytes=len(telling) or 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise QuizgenError("files.not_text")
    return content.decode(encoding, errors="replace")


def read_toml(path: Path) -> dict[str, Any]:
    """Decimals come back as text, so that they stay exact."""
    try:
        return tomllib.loads(decode(read_bytes(path, 5 * MEGABYTE)), parse_float=lambda text: text.replace("_", ""))
    except QuizgenError:
        raise
    except (ValueError, RecursionError) as error:
        raise QuizgenError("input.bad_toml", cause=error) from None


def parse_json(content: str | bytes, **options: Any) -> Any:
    try:
        return json.loads(content, **options)
    except (ValueError, RecursionError) as error:
        raise QuizgenError("input.bad_json", cause=error) from None


def open_archive(content: bytes) -> zipfile.ZipFile:
    """A zip file or workbook, refused by its listing if it would unpack to too much."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise QuizgenError("files.damaged", cause=error) from None
    members = archive.infolist()
    if len(members) > MOST_MEMBERS or sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise QuizgenError("files.unpacks_too_large", megabytes=LARGEST_UNPACKED // MEGABYTE, members=MOST_MEMBERS)
    return archive


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)  # never more than the listing said
    except Exception as error:  # each compression method fails in its own way
        raise QuizgenError("files.damaged", cause=error) from None


def write_whole(path: Path, content: bytes, *, is_private: bool = False) -> None:
    """The file is either as it was or complete. A private one is closed to the computer's other users."""
    with about(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{secrets.token_hex(4)}.part")
        try:
            draft.touch(0o600 if is_private else 0o666)
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits for any other process or thread that is changing a file."""
    from filelock import FileLock

    lock = FileLock(path.with_name(f".{path.name}.lock"))
    with about(path):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def draft_folder(folder: Path) -> Iterator[Path]:
    """Somewhere inside a folder to build its content. On failure a new folder is removed again."""
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        # Not tempfile's: on Windows, what is moved out of one of its folders stays closed to everyone but the owner.
        draft = folder / f".draft-{secrets.token_hex(4)}"
        draft.mkdir()
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except BaseException:
        with suppress(OSError):
            for path in created:
                path.rmdir()
        raise


def file_stem(*texts: str) -> str:
    """A name that is safe on every system, from texts that may be anything."""
    words = (re.sub(r"[\W_]+", "_", unicodedata.normalize("NFC", text)).strip("_")[:28] for text in texts)
    encoding = sys.getfilesystemencoding()
    return "-".join(filter(None, words)).encode(encoding, "ignore").decode(encoding)
