#!/bin/sh
# Build, edit and read back one file of each format, in the folder given.
set -eu
mkdir -p "${1:-demo}"
cd "${1:-demo}"

officecli create report.docx --force
officecli add report.docx /body --type paragraph --prop text="Quarterly report" --prop style=Heading1
officecli add report.docx /body --type paragraph --prop text="This draft shows that sales rose 12%."
officecli add report.docx /body --type table --prop data="Region,Sales;North,120;South,80"
officecli set report.docx / --find draft --replace report
officecli view report.docx text

officecli create sales.xlsx --force
officecli batch sales.xlsx --commands '[
  {"command": "set", "path": "/Sheet1/A1", "props": {"value": "North"}},
  {"command": "set", "path": "/Sheet1/B1", "props": {"value": 120}},
  {"command": "set", "path": "/Sheet1/A2", "props": {"value": "South"}},
  {"command": "set", "path": "/Sheet1/B2", "props": {"value": 80}},
  {"command": "set", "path": "/Sheet1/A3", "props": {"value": "Total", "bold": true}},
  {"command": "set", "path": "/Sheet1/B3", "props": {"formula": "SUM(B1:B2)"}}]'
officecli set sales.xlsx /Sheet1/B2 --prop value=95
officecli view sales.xlsx text

officecli create review.pptx --force
officecli add review.pptx / --type slide --prop title="Quarterly review" --prop text="Sales rose 12%"
officecli set review.pptx '/slide[1]/shape[1]' --prop color=accent1
officecli view review.pptx text
