"""Formula text to a syntax tree."""

from __future__ import annotations

import math

from officecli.formula.nodes import (
    ArrayConstant,
    Binary,
    Call,
    Constant,
    ErrorCode,
    Group,
    Invocation,
    Missing,
    Name,
    Node,
    Prefixed,
    Reference,
    Scope,
    Suffixed,
    TableReference,
)
from officecli.formula.tokens import FormulaError, Token, tokenize

MAX_ARGUMENTS = 255
MAX_NESTING = 200

_COMPARE = dict.fromkeys(("=", "<>", "<", ">", "<=", ">="), 2)
_BINDING = {",": 1, **_COMPARE, "&": 3, "+": 4, "-": 4, "*": 5, "/": 5, "^": 6, " ": 10, ":": 11}
_PERCENT, _SIGN, _SINGLE = 7, 8, 9
_STARTS_REFERENCE = frozenset({"area", "name", "table", "function", "error"})


def parse(formula: str) -> Node:
    """The tree of a formula, with or without its `=`. Raises `FormulaError`."""
    return _Parser(formula).formula()


def _may_be_reference(node: Node) -> bool:
    if isinstance(node, Binary):
        return node.operator in ": ,"
    if isinstance(node, Suffixed):
        return node.operator == "#"
    return not isinstance(node, Constant | ArrayConstant | Prefixed)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.spaced: set[int] = set()
        for token in tokenize(text):
            if token.kind == "space":
                self.spaced.add(len(self.tokens))
            else:
                self.tokens.append(token)
        self.tokens.append(Token("end", "", "", len(text)))
        self.at = 0
        self.depth = 0

    def fail(self, token: Token, reason: str, hint: str | None = None) -> FormulaError:
        return FormulaError(self.text, token.start, reason, hint)

    def unexpected(self, wanted: str) -> FormulaError:
        token = self.tokens[self.at]
        if token.kind == "end":
            return self.fail(token, f"it ends where {wanted} should follow")
        hint = None
        if token.body == ";":
            hint = "Separate arguments with commas."
        elif token.prefix and self.at in self.spaced:
            hint = "Quote a sheet name that holds a space: 'My Sheet'!A1."
        return self.fail(token, f"expected {wanted}, not {token.text}", hint)

    def take(self, operator: str) -> bool:
        if self.tokens[self.at].body == operator:
            self.at += 1
            return True
        return False

    def formula(self) -> Node:
        self.take("=")
        node = self.expression(1)
        if self.tokens[self.at].kind != "end":
            raise self.unexpected("an operator")
        return node

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.fail(self.tokens[self.at], "it is nested too deeply")

    def expression(self, floor: int) -> Node:
        """Operators that bind at least as tightly as `floor`."""
        depth = self.depth
        self.deeper()
        node = self.operand()
        while True:
            token = self.tokens[self.at]
            operator = token.body
            if operator == "%" and floor <= _PERCENT:
                self.at += 1
                self.deeper()
                node = Suffixed("%", node)
                continue
            if self.at in self.spaced and (token.kind in _STARTS_REFERENCE or operator == "("):
                operator = " "
            binding = _BINDING.get(operator, 0)
            if binding < floor:
                self.depth = depth
                return node
            if operator in ": ," and not _may_be_reference(node):
                raise self.unexpected("an operator")
            self.at += operator != " "
            start = self.tokens[self.at]
            right = self.expression(binding + 1)
            if operator in ": ," and not _may_be_reference(right):
                raise self.fail(start, "expected a reference")
            node = Binary(operator, node, right)

    def operand(self) -> Node:
        token = self.tokens[self.at]
        if token.body in ("-", "+", "@"):
            self.at += 1
            return Prefixed(token.body, self.expression(_SINGLE if token.body == "@" else _SIGN))
        node = self.primary()
        while self.at not in self.spaced:
            if isinstance(node, Call | Group | Invocation) and self.take("("):
                self.deeper()
                node = Invocation(node, self.arguments())
            elif isinstance(node, Reference | Name | Call | Group | ErrorCode) and self.take("#"):
                node = Suffixed("#", node)
            else:
                break
        return node

    def primary(self) -> Node:
        token = self.tokens[self.at]
        if token.kind in ("operator", "end", "spill") and token.body not in ("(", "{"):
            raise self.unexpected("a value")
        self.at += 1
        if token.body == "(":
            inner = self.expression(1)
            if not self.take(")"):
                raise self.unexpected("a closing parenthesis")
            return Group(inner)
        if token.body == "{":
            return self.array(token)
        if constant := self.constant(token):
            return constant
        scope = Scope.parse(token.prefix) if token.prefix else None
        if token.kind == "function":
            return Call(token.body[:-1], self.arguments(), scope)
        if token.kind == "table":
            table = TableReference.parse(token.body, scope)
            if table is None:
                raise self.fail(token, f"{token.body} is not a table reference")
            return table
        if token.kind == "area":
            if reference := Reference.parse(token.body, scope):
                return reference
            if not token.body.isalnum():
                raise self.fail(token, f"{token.body} lies outside the grid, A1:XFD1048576")
        return Name(token.body, scope)

    def constant(self, token: Token) -> Constant | ErrorCode | None:
        if token.kind == "number":
            if math.isinf(float(token.body)):
                raise self.fail(token, "this number is too large")
            return Constant(float(token.body))
        if token.kind == "text":
            return Constant(token.body[1:-1].replace('""', '"'))
        if token.prefix == "#REF!":
            return ErrorCode("#REF!")
        if token.kind == "error":
            return ErrorCode(token.body.upper())
        if token.text.upper() in ("TRUE", "FALSE"):
            return Constant(token.body.upper() == "TRUE")
        return None

    def arguments(self) -> tuple[Node, ...]:
        if self.take(")"):
            return ()
        found: list[Node] = []
        while True:
            token = self.tokens[self.at]
            if len(found) == MAX_ARGUMENTS:
                raise self.fail(token, f"a function takes at most {MAX_ARGUMENTS} arguments")
            found.append(Missing() if token.body in (",", ")") else self.expression(2))
            if self.take(")"):
                return tuple(found)
            if not self.take(","):
                raise self.unexpected("a comma or a closing parenthesis")

    def array(self, opening: Token) -> Node:
        rows = [[self.array_item()]]
        while not self.take("}"):
            if self.take(";"):
                rows.append([])
            elif not self.take(","):
                raise self.unexpected("a comma, a semicolon or a closing brace")
            rows[-1].append(self.array_item())
        if len({len(row) for row in rows}) > 1:
            raise self.fail(opening, "the rows of this array differ in length")
        return ArrayConstant(tuple(map(tuple, rows)))

    def array_item(self) -> Constant | ErrorCode:
        sign = -1 if self.take("-") else 1 if self.take("+") else 0
        token = self.tokens[self.at]
        item = self.constant(token)
        if item is None or (sign and token.kind != "number"):
            raise self.fail(token, "an array constant holds only numbers, text, truths and errors")
        self.at += 1
        return Constant(sign * float(token.body)) if sign else item
