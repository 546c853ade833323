"""The routes that carry files: chunked uploads and imports in, downloads and exports out."""

from pathlib import Path

from flask import Blueprint, Flask, Response, jsonify, request, send_file
from pydantic import BaseModel, Field, ValidationError
from werkzeug.utils import secure_filename

from scenarist.analysis.errors import InputError
from scenarist.analysis.notes import note
from scenarist.callbacks.page import Services
from scenarist.presentation.messages import worded
from scenarist.workspace.archive import SUFFIX, export_study, import_study
from scenarist.workspace.downloads import download_file
from scenarist.workspace.drops import Answer, once, take_drop
from scenarist.workspace.results import Results
from scenarist.workspace.uploads import (
    Arrival,
    discard_upload,
    finished_upload,
    receive_chunk,
)


class _Sent(BaseModel):
    upload: str
    name: str
    size: int


class _Finished(BaseModel):
    file_set: str
    files: list[_Sent] = Field(min_length=1)

    def arrivals(self, folder: Path) -> list[Arrival]:
        distinct = {file.upload: file for file in self.files}.values()
        return [finished_upload(folder, file.upload, file.name, file.size) for file in distinct]


def register_transfers(server: Flask, services: Services) -> None:
    routes = Blueprint("transfers", __name__)
    store = services.store

    def receiver(study_id: str | None) -> Path:
        return store.home if study_id is None else store.open(study_id).folder

    @routes.put("/upload/<upload_id>")
    @routes.put("/study/<study_id>/upload/<upload_id>")
    def chunk(upload_id: str, study_id: str | None = None) -> Response:
        offset, total = (request.args.get(name, 0, type=int) for name in ("offset", "total"))
        # Read first: a browser that is refused in mid-send sees only a broken connection.
        content = request.get_data()
        received = receive_chunk(receiver(study_id), upload_id, offset, total, content)
        return jsonify(received=received)

    @routes.delete("/upload/<upload_id>")
    @routes.delete("/study/<study_id>/upload/<upload_id>")
    def discard(upload_id: str, study_id: str | None = None) -> Response:
        discard_upload(receiver(study_id), upload_id)
        return jsonify()

    @routes.post("/study/<study_id>/upload")
    def add(study_id: str) -> Response:
        study, sent = store.open(study_id), _Finished.model_validate_json(request.get_data())

        def finish() -> Answer:
            return take_drop(store, study, sent.arrivals(study.folder), sent.file_set)

        return jsonify(once(study.folder, sent.files[0].upload, finish))

    @routes.post("/upload")
    def import_studies() -> Response:
        sent = _Finished.model_validate_json(request.get_data())

        def finish() -> Answer:
            studies, problems = [], []
            for arrival in sent.arrivals(store.home):
                try:
                    studies.append(import_study(store, arrival).id)
                except InputError as error:
                    problems.append(worded(error.note))
            return {"studies": studies, "problems": problems}

        return jsonify(once(store.home, sent.files[0].upload, finish))

    @routes.get("/study/<study_id>/download/<name>")
    def download(study_id: str, name: str) -> Response:
        path = download_file(Results(store.open(study_id)), name)
        return send_file(path, as_attachment=True, download_name=path.name)

    @routes.get("/study/<study_id>/archive")
    def export(study_id: str) -> Response:
        study = store.open(study_id)
        name = secure_filename(study.record.name) or f"study-{study.id}"
        response = Response(export_study(study), mimetype="application/octet-stream")
        response.headers.set("Content-Disposition", "attachment", filename=name + SUFFIX)
        return response

    @routes.errorhandler(InputError)
    @routes.errorhandler(ValidationError)
    def refuse(error: Exception) -> tuple[Response, int]:
        cause = error.note if isinstance(error, InputError) else note("studies.not_an_upload")
        return jsonify(error=worded(cause)), 400

    server.register_blueprint(routes)
