"""What every page and action costs as a campaign grows. `python -m tests.bench.scale -h`"""

import subprocess
import sys


def scale(folder, postgres):
    subprocess.run([sys.executable, "-m", __name__], check=False)
