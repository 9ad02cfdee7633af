#!/bin/sh
# Two drafts of an agreement, compared word by word into tracked changes, with a comment.
set -eu

officecli create draft-1.docx --force
officecli batch draft-1.docx --commands '[
  {"command": "set", "path": "/", "props": {"docDefaults.font": "Cambria", "docDefaults.fontSize": 12}},
  {"command": "set", "path": "/styles/Title", "props": {"font": "Cambria", "size": 24, "pbdr.bottom": "single;8;1F2A44;6", "spaceAfter": "14pt"}},
  {"command": "set", "path": "/styles/Heading1", "props": {"font": "Cambria", "size": 13, "bold": true, "color": "1F2A44", "spaceBefore": "14pt"}},
  {"command": "add", "parent": "/", "type": "footer", "props": {"text": "Subject to contract  |  Page ", "field": "page", "align": "center", "size": 9}},
  {"command": "add", "parent": "/numbering", "type": "num", "props": {"id": 7, "format": "decimal",
    "level0.indent": 567, "level0.hanging": 567,
    "level1.format": "decimal", "level1.text": "%1.%2", "level1.indent": 567, "level1.hanging": 567}},
  {"command": "add", "parent": "/body", "type": "p", "props": {"text": "Services agreement", "style": "Title"}},
  {"command": "add", "parent": "/body", "type": "p", "props": {"text": "This agreement is between Example Hosting Ltd (the Supplier) and Sample Retail plc (the Customer)."}}]'

heading() { printf '{"command": "add", "parent": "/body", "type": "p", "props": {"text": "%s", "style": "Heading1", "numId": 7}}' "$1"; }
clause() { printf '{"command": "add", "parent": "/body", "type": "p", "props": {"text": "%s", "numId": 7, "numLevel": 1}}' "$1"; }
officecli batch draft-1.docx --commands "[
  $(heading 'Services'),
  $(clause 'The Supplier shall use reasonable efforts to keep the platform available for 99.5% of each calendar month.'),
  $(clause 'The Supplier shall give two working days’ notice of planned maintenance.'),
  $(heading 'Fees'),
  $(clause 'The Customer shall pay each undisputed invoice within 14 days of receiving it.'),
  $(clause 'The Supplier may raise its fees at any time by written notice.'),
  $(heading 'Data'),
  $(clause 'The Customer owns all data that it stores on the platform.'),
  $(clause 'The Supplier may use that data to develop other products.'),
  $(heading 'Liability'),
  $(clause 'Each party’s total liability is limited to the fees paid in the three months before the claim arose.'),
  $(heading 'Confidentiality'),
  $(clause 'Each party shall keep the other’s information secret, and use it only to perform this agreement.'),
  $(heading 'Term'),
  $(clause 'This agreement runs for 36 months. Either party may then end it on 90 days’ written notice.'),
  $(clause 'When it ends, the Supplier shall return all data within 60 days.')]"
officecli batch draft-1.docx --commands '[
  {"command": "add", "parent": "/body", "type": "p", "props": {"text": "Signed for the Supplier\t\tSigned for the Customer", "bold": true,
    "spaceBefore": "24pt", "spaceAfter": "22pt", "tabs": "6.8cm,8.2cm"}},
  {"command": "add", "parent": "/body", "type": "p", "props": {"text": "\t\t\t", "tabs": "6.8cm:left:underscore,8.2cm,14.6cm:left:underscore"}}]'

cp draft-1.docx draft-2.docx
officecli batch draft-2.docx --commands '[
  {"command": "set", "path": "/", "props": {"find": "use reasonable efforts to keep", "replace": "keep"}},
  {"command": "set", "path": "/", "props": {"find": "99.5%", "replace": "99.9%"}},
  {"command": "set", "path": "/", "props": {"find": "14 days", "replace": "45 days"}},
  {"command": "set", "path": "/", "props": {"find": "at any time", "replace": "once a year, in line with inflation,"}},
  {"command": "set", "path": "/", "props": {"find": "three months", "replace": "twelve months"}},
  {"command": "set", "path": "/", "props": {"find": "36 months", "replace": "24 months"}},
  {"command": "set", "path": "/", "props": {"find": "within 60 days", "replace": "within 10 days, free of charge"}},
  {"command": "remove", "path": "/body/p[11]"},
  {"command": "add", "parent": "/body", "type": "p", "after": "/body/p[12]", "props": {"numId": 7, "numLevel": 1,
    "text": "That limit does not apply to a loss of the Customer’s data."}}]'

officecli diff draft-1.docx draft-2.docx -o draft-redline.docx --author "Customer counsel"
officecli add draft-redline.docx /body --type comment --prop find="each undisputed invoice" \
  --prop author="Customer counsel" --prop text="We pay all our suppliers in 45 days."
