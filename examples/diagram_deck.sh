#!/bin/sh
# A design review whose Mermaid diagrams become editable shapes with attached connectors.
set -eu
deck=diagram-deck.pptx

officecli create $deck --force
officecli batch $deck --commands '[
  {"command": "set", "path": "/theme", "props": {"dk2": "12343B", "accent1": "1B8A8F", "accent2": "F4B942", "headingFont": "Cambria"}},
  {"command": "add", "parent": "/", "type": "slide", "props": {"layout": "Title Slide", "title": "From basket to doorstep", "background": "dk2"}},
  {"command": "set", "path": "/slide[1]/shape[1]", "props": {"color": "lt1"}},
  {"command": "set", "path": "/slide[1]/shape[2]", "props": {"text": "Example Shop design review", "color": "accent2"}}]'

diagram() {
  officecli add $deck / --type slide --prop layout="Title Only" --prop title="$1"
  officecli add $deck '/slide[last()]' --type diagram --prop mermaid="$2" \
    --prop x=66pt --prop y=130pt --prop width=828pt --prop height=370pt
}

diagram "One queue joins the services" 'flowchart LR
  Web(Website) --> Orders[Order service]
  App(Mobile app) --> Orders
  Orders --> Queue{{Event queue}}
  Queue --> Billing & Warehouse & Email
  style Queue fill:#F4B942,stroke:#B07D12,color:#12343B'

diagram "We charge only for what is in stock" 'sequenceDiagram
  autonumber
  Customer->>Shop: Place the order
  Shop->>Warehouse: Reserve the goods
  Warehouse-->>Shop: Reserved
  Shop->>Bank: Charge the card
  Bank-->>Shop: Approved
  Shop-->>Customer: Delivery date'

diagram "Small returns are refunded at once" 'flowchart LR
  Ask([Return]) --> Small{Under €50?}
  Small -->|yes| Refund([Refund now])
  Small -->|no| Check[Inspect it]
  Check -->|intact| Restock([Restock and refund])
  Check -->|damaged| Repair([Offer a repair])
  style Refund fill:#F4B942,stroke:#B07D12,color:#12343B'
