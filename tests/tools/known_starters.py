"""Adds each starter to its step's known_starters.txt, so that later releases know it for untouched.

Run it after changing a starter. With --check, it only names those that are missing.
"""

import hashlib
import sys
from pathlib import Path

missing = False
for starter in sorted(Path(__file__).resolve().parents[1].glob("*[0-9]_*/starter/[!.]*")):
    record = starter.parents[1] / "known_starters.txt"
    known = record.read_text() if record.exists() else ""
    digest = hashlib.sha256(starter.read_bytes().translate(None, b" \t\r\n")).hexdigest()
    if digest in known:
        continue
    if "--check" in sys.argv:
        print(f"{starter} is not on record. Run: python3 {sys.argv[0]}")
        missing = True
    else:
        record.write_text(known + digest + "\n")
sys.exit(1 if missing else 0)
