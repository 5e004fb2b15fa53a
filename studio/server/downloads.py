"""Wrappers, rule files and records as files to save."""

import io
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from urllib.parse import quote

from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from studio import model, output
from studio.extract import Record
from studio.model import SUFFIX
from studio.storage import public_copy

TextFormat = Literal["json", "jsonl", "xml", "csv"]
FileFormat = Literal["json", "jsonl", "xml", "csv", "xlsx", "sqlite", "parquet"]


def wrapper_file(wrapper: model.Wrapper) -> Response:
    content = model.dumps(public_copy(wrapper))
    return Response(content, media_type="application/json", headers=_saved_as(wrapper.name, SUFFIX))


def rule_files(wrapper: model.Wrapper) -> Response:
    from studio.exchange.export import exported_files

    files, archive = exported_files(wrapper), io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files.contents.items():
            zipped.writestr(name, content)
        if files.omitted:
            zipped.writestr("OMITTED.txt", "".join(f"{omission}\n" for omission in files.omitted))
    return Response(archive.getvalue(), media_type="application/zip", headers=_saved_as(wrapper.name, ".rules.zip"))


def records_text(records: Iterable[Record], bucket: model.Property, format: str, headers: dict[str, str]) -> Response:
    stream = io.BytesIO()
    output.write_stream(records, bucket, stream, format)
    return Response(stream.getvalue(), media_type=output.MEDIA_TYPES[format], headers=headers)


def records_file(records: Iterable[Record], bucket: model.Property, format: str, name: str) -> Response:
    """Written to disk first, so that memory stays flat and a failure is an error, not a cut file."""
    folder = TemporaryDirectory(prefix="studio-download-")
    path = Path(folder.name, f"records.{format}")
    output.write_file(records, bucket, path)
    return FileResponse(
        path,
        media_type=output.MEDIA_TYPES[format],
        headers=_saved_as(name, path.suffix),
        background=BackgroundTask(folder.cleanup),
    )


def _saved_as(name: str, suffix: str) -> dict[str, str]:
    stem = re.sub(r"[^\w-]+", "_", name)
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(stem + suffix)}"}
