#!/bin/sh
# 480 orders imported from CSV, and summed by a real pivot table whose figures are already there.
set -eu
book=pivot-report.xlsx

awk 'BEGIN {
  split("Americas,Asia,Europe", region, ","); split("Coffee,Cocoa,Spices,Tea", product, ",")
  print "Order,Region,Product,Quarter,Sales"
  for (n = 0; n < 480; n++) {
    r = n % 3 + 1; p = int(n / 3) % 4 + 1; q = int(n / 120) + 1
    print 5001 + n "," region[r] "," product[p] ",Q" q "," 300 + n * 7919 % 613 + 170 * (r * p % 5) + 60 * q * r
  }
}' > orders.csv

officecli create $book --force
officecli batch $book --commands '[
  {"command": "set", "path": "/Sheet1", "props": {"name": "Report", "gridlines": false, "orientation": "landscape", "fitToPage": true}},
  {"command": "add", "parent": "/", "type": "sheet", "props": {"name": "Orders"}}]'
officecli import $book /Orders orders.csv --header
rm orders.csv
officecli batch $book --commands '[
  {"command": "add", "parent": "/Orders", "type": "table", "props": {"ref": "A1:E481", "name": "Orders"}},
  {"command": "set", "path": "/Report/A1", "props": {"value": "Example Traders: sales by quarter", "size": 20, "bold": true, "color": "1F3864"}},
  {"command": "set", "path": "/Report/A2", "props": {"value": "In euros, from the 480 orders of 2025", "color": "5B6B7B"}},
  {"command": "add", "parent": "/Report", "type": "pivottable", "props": {"source": "Orders", "position": "A4", "name": "ByRegion",
    "rows": "Region,Product", "cols": "Quarter", "values": "Sales:sum:name=Revenue", "style": "medium9", "layout": "outline"}},
  {"command": "set", "path": "/Report/C6:G21", "props": {"numberformat": "#,##0"}},
  {"command": "set", "path": "/Report/C5:G5", "props": {"halign": "right"}},
  {"command": "set", "path": "/Report/A:G", "props": {"width": 12}},
  {"command": "set", "path": "/Report/col[H]", "props": {"width": 3}},
  {"command": "add", "parent": "/Report", "type": "colorscale", "props": {"ref": "C7:F10 C12:F15 C17:F20", "minColor": "FFFFFF", "maxColor": "9DBBEA"}},
  {"command": "add", "parent": "/Report", "type": "chart", "props": {"chartType": "line", "anchor": "I4:O22",
    "title": "Europe pulls ahead", "title.size": 13, "categories": "Report!C5:F5", "legend": "bottom",
    "series1.name": "Americas", "series1.values": "Report!C6:F6", "series2.name": "Asia", "series2.values": "Report!C11:F11",
    "series3.name": "Europe", "series3.values": "Report!C16:F16", "colors": "A6B1C2,4472C4,E8862E",
    "gridlines": "E3E8EE:0.5", "alt": "Sales rise in every region, and fastest in Europe"}}]'
