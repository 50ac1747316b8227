#!/usr/bin/env bash
# Plays the printed game again and refreshes this folder. About five minutes on two cores.
set -euo pipefail
cd "$(dirname "$0")/.."

for language in fr en; do  # the second audit finds its games stored, and only draws
  python3 run.py audit --out out/audit --lang $language
  cp out/audit/report.html results/audit.$language.html
  cp out/audit/findings.json results/findings.$language.json
done
cp out/audit/charts/target-1.png results/endings.png

python3 run.py tune --bots hunter,casual --target "escape>=60%" "no_winner<=5%" turns=10..15 --out out/tuned --lang fr
cp out/tuned/report.html results/tuned.fr.html
cp out/tuned/proposal.xlsx results/proposal.xlsx
python3 run.py report out/tuned --lang en
cp out/tuned/report.html results/tuned.en.html
