"""Run every benchmark, or those named: python -m benchmarks [TOPIC ...]"""

import subprocess
import sys

TOPICS = ["fits", "files", "reports", "lessons", "checks", "figures", "grading", "marking", "web"]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(TOPICS):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(TOPICS)}.")
    for topic in sys.argv[1:] or TOPICS:  # a process each, so that none warms or burdens the next
        subprocess.run([sys.executable, "-m", f"benchmarks.{topic}"], check=True)
