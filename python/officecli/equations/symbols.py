"""LaTeX's names for characters. Where several name one character, the first is read back."""

from __future__ import annotations


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


def inverse(table: dict[str, str]) -> dict[str, str]:
    return {char: name for name, char in reversed(table.items())}


GREEK_CAPITALS = _table(
    "Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω"
)
ORDINARY = GREEK_CAPITALS | _table(
    """alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
    kappa κ varkappa ϰ lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ
    varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω infty ∞ partial ∂ nabla ∇
    forall ∀ exists ∃ nexists ∄ emptyset ∅ varnothing ∅ neg ¬ lnot ¬ hbar ℏ hslash ℏ ell ℓ Re ℜ Im ℑ
    aleph ℵ beth ℶ wp ℘ imath ı jmath ȷ prime ′ angle ∠ measuredangle ∡ triangle △ square □ Box □
    blacksquare ■ top ⊤ bot ⊥ degree ° ldots … dots … dotsc … cdots ⋯ dotsb ⋯ vdots ⋮ ddots ⋱
    therefore ∴ because ∵ dagger † ddagger ‡ checkmark ✓ complement ∁ clubsuit ♣ diamondsuit ♢
    heartsuit ♡ spadesuit ♠ flat ♭ natural ♮ sharp ♯ S § P ¶ pounds £ euro € yen ¥ backslash \\"""
)
BINARY = _table(
    """pm ± mp ∓ times × div ÷ cdot ⋅ ast ∗ star ⋆ circ ∘ bullet ∙ oplus ⊕ ominus ⊖ otimes ⊗
    oslash ⊘ odot ⊙ cup ∪ cap ∩ sqcup ⊔ sqcap ⊓ uplus ⊎ wedge ∧ land ∧ vee ∨ lor ∨ setminus ∖
    diamond ⋄ wr ≀ amalg ⨿ ltimes ⋉ rtimes ⋊ triangleleft ◁ triangleright ▷"""
)
RELATIONS = _table(
    """leq ≤ le ≤ geq ≥ ge ≥ leqslant ⩽ geqslant ⩾ neq ≠ ne ≠ approx ≈ equiv ≡ sim ∼ simeq ≃ cong ≅
    propto ∝ ll ≪ gg ≫ lesssim ≲ gtrsim ≳ nleq ≰ ngeq ≱ prec ≺ succ ≻ preceq ⪯ succeq ⪰ asymp ≍
    doteq ≐ triangleq ≜ coloneqq ≔ in ∈ notin ∉ ni ∋ subset ⊂ supset ⊃ subseteq ⊆ supseteq ⊇
    subsetneq ⊊ supsetneq ⊋ nsubseteq ⊈ sqsubseteq ⊑ sqsupseteq ⊒ perp ⟂ parallel ∥ nparallel ∦
    mid ∣ nmid ∤ vdash ⊢ dashv ⊣ models ⊨ to → rightarrow → leftarrow ← gets ← leftrightarrow ↔
    Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ implies ⟹ Longrightarrow ⟹ impliedby ⟸
    Longleftarrow ⟸ iff ⟺ Longleftrightarrow ⟺ longrightarrow ⟶ longleftarrow ⟵
    longleftrightarrow ⟷ mapsto ↦ longmapsto ⟼ uparrow ↑ downarrow ↓ updownarrow ↕ Uparrow ⇑
    Downarrow ⇓ nearrow ↗ searrow ↘ nwarrow ↖ swarrow ↙ hookrightarrow ↪ hookleftarrow ↩
    rightleftharpoons ⇌ rightharpoonup ⇀ leadsto ⇝"""
)
FENCES = _table(
    """langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ { { } } lbrace { rbrace } | ‖ Vert ‖
    lVert ‖ rVert ‖"""
)
ASCII = _table("lbrack [ rbrack ] vert | lvert | rvert | lt < gt > colon :")
ESCAPED = _table("% % $ $ & & # # _ _")
SPACES = {
    **{",": "\u2009", ":": "\u205f", ";": "\u2004", " ": "\u00a0", "!": "\u200b"},
    **{"quad": "\u2003", "qquad": "\u2003\u2003", "enspace": "\u2002", "thinspace": "\u2009"},
}
INTEGRALS = _table("int ∫ iint ∬ iiint ∭ oint ∮ oiint ∯ oiiint ∰")
BIG_OPERATORS = INTEGRALS | _table(
    """sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigvee ⋁ bigwedge ⋀ bigoplus ⨁ bigotimes ⨂ bigodot ⨀
    biguplus ⨄ bigsqcup ⨆"""
)
_WITH_LIMITS = "lim limsup liminf max min sup inf det gcd Pr argmax argmin"
_PLAIN = """sin cos tan cot sec csc arcsin arccos arctan arccot sinh cosh tanh coth sech csch log ln
    lg exp arg deg dim hom ker sgn"""
LIMITS = frozenset(_WITH_LIMITS.split())
FUNCTIONS = LIMITS | frozenset(_PLAIN.split())
ACCENTS = _table(
    """hat \u0302 widehat \u0302 tilde \u0303 widetilde \u0303 bar \u0305 vec \u20d7
    overrightarrow \u20d7 overleftarrow \u20d6 overleftrightarrow \u20e1 dot \u0307 ddot \u0308
    dddot \u20db acute \u0301 grave \u0300 breve \u0306 check \u030c mathring \u030a"""
)
FONTS = _table(
    """mathrm :p mathbf :b boldsymbol :bi bm :bi mathit :i mathbb double-struck:p mathcal script:p
    mathscr script:p mathfrak fraktur:p mathsf sans-serif:p mathtt monospace:p"""
)
"""To `SCRIPT:STYLE`, the values of `m:scr` and `m:sty`."""
TEXT_FONTS = _table(
    "text text: textrm text: mbox text: textnormal text: textbf text:b textit text:i"
)
MATRICES = {
    **{"pmatrix": ("(", ")"), "bmatrix": ("[", "]"), "Bmatrix": ("{", "}")},
    **{"vmatrix": ("|", "|"), "Vmatrix": ("‖", "‖"), "cases": ("{", ""), "rcases": ("", "}")},
}
"""The environments that have fences."""
