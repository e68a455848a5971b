import json
from types import SimpleNamespace

import pytest

from bot.files.opening import open_export
from bot.model.facts import Report, Skipped


@pytest.fixture
def read(tmp_path):
    """Save text, bytes or a JSON object under a name that gives nothing away, and read it."""

    def read(content, name="export", **options):
        content = json.dumps(content) if isinstance(content, dict) else content
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_export(path, **options) as export:
            facts = list(export.facts)
        reports = [fact for fact in facts if isinstance(fact, Report)]
        return SimpleNamespace(
            export=export,
            facts=facts,
            reports=reports,
            scores=[(report.person.name, report.puzzle, report.score) for report in reports],
            skipped=[fact for fact in facts if isinstance(fact, Skipped)],
        )

    return read
