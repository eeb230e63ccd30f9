import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent / "sixth_procedure"
ROOT = Path(__file__).parents[2]
LAST_LINE = '    "percentile:Percentile",\n'


def test_a_procedure_is_one_file_and_one_line(tmp_path):
    """On a copy of `rules`, since what a stored task may hold is settled at import."""
    procedures = shutil.copytree(ROOT / "rules", tmp_path / "rules") / "engine" / "procedures"
    shutil.copy(HERE / "weather.py", procedures)
    registry = procedures / "registry.py"
    registry.write_text(
        registry.read_text().replace(LAST_LINE, f'{LAST_LINE}    "weather:Weather",\n')
    )
    # Imported first, from the working folder, before pytest puts the real one on the path.
    program = "import rules, pytest; raise SystemExit(pytest.main())"
    run = subprocess.run(
        [sys.executable, "-c", program, "-n0", "-q", "-p", "no:cacheprovider", HERE / "pages.py"],
        cwd=tmp_path,
        env={**os.environ, "DATABASE_URL": "", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
