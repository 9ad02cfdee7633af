#!/bin/sh
# A design review whose Mermaid diagrams become editable shapes with attached connectors.
set -eu
deck=diagram-deck.pptx

officecli create $deck --force
officecli batch $deck --commands '[
  {"command": "set", "path": "/theme", "props": {"dk2": "12343B", "accent1": "17777B", "accent2": "F4B942", "headingFont": "Cambria"}},
  {"command": "add", "parent": "/", "type": "slide", "props": {"layout": "Title Slide", "title": "From basket to doorstep", "background": "dk2"}},
  {"command": "set", "path": "/slide[1]/shape[1]", "props": {"color": "lt1", "x": "66pt", "y": "90pt", "width": "828pt", "height": "110pt", "align": "left"}},
  {"command": "set", "path": "/slide[1]/shape[2]", "props": {"text": "Example Shop design review", "color": "accent2", "x": "66pt", "y": "205pt", "width": "828pt", "height": "50pt", "align": "left"}}]'

x=73
for step in Basket Payment Packing Doorstep; do
  if [ $step = Doorstep ]; then fill=accent2 ink=dk2; else fill=accent1 ink=lt1; fi
  officecli add $deck '/slide[1]' --type shape --prop geometry=chevron --prop text=$step \
    --prop x=${x}pt --prop y=350pt --prop width=222pt --prop height=80pt \
    --prop fill=$fill --prop color=$ink --prop line=none --prop size=22 --prop bold=true \
    --prop align=center --prop valign=center
  x=$((x + 197))
done

# A title, a decision for the meeting, and the diagram that supports it.
diagram() {
  officecli add $deck / --type slide --prop layout="Title Only" --prop title="$1"
  officecli add $deck '/slide[last()]' --type diagram --prop mermaid="$3" \
    --prop x=66pt --prop y=120pt --prop width=828pt --prop height=335pt
  officecli add $deck '/slide[last()]' --type textbox --prop text="$2" \
    --prop x=0 --prop y=474pt --prop width=960pt --prop height=66pt \
    --prop fill=dk2 --prop color=lt1 --prop size=20 --prop align=center --prop valign=center
}

diagram "One queue joins the services" \
  "A slow warehouse no longer holds up the checkout." 'flowchart LR
  Web(Website) --> Orders[Order service]
  App(Mobile app) --> Orders
  Orders --> Queue{{Event queue}}
  Queue --> Billing & Warehouse & Email
  style Queue fill:#F4B942,stroke:#B07D12,color:#12343B'

diagram "We charge only for what is in stock" \
  "Reserving first ends refunds for goods that we never had." 'sequenceDiagram
  autonumber
  Customer->>Shop: Place the order
  Shop->>Warehouse: Reserve the goods
  Warehouse-->>Shop: Reserved
  Shop->>Bank: Charge the card
  Bank-->>Shop: Approved
  Shop-->>Customer: Delivery date'

diagram "Small returns are refunded at once" \
  "Below €50, inspecting a parcel costs more than it saves." 'flowchart LR
  Small{Under €50?} -->|yes| Refund([Refund now])
  Small -->|no| Check[Inspect it]
  Check -->|intact| Restock([Refund])
  Check -->|damaged| Repair([Repair])
  style Refund fill:#F4B942,stroke:#B07D12,color:#12343B'
