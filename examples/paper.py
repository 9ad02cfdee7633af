"""A paper in two columns: LaTeX as native equations, a computed figure, a table and a footnote."""

import math

import officecli

TIMES = [step / 4 for step in range(49)]
RATIOS = (0.1, 0.3, 0.7)


def response(ratio: float, time: float) -> float:
    root = math.sqrt(1 - ratio**2)
    return 1 - math.exp(-ratio * time) * math.sin(root * time + math.acos(ratio)) / root


with officecli.create("paper.docx", force=True) as doc:
    doc.set("/", {"docDefaults.font": "Cambria", "docDefaults.fontSize": 11.5})
    doc.set("/", margin_left="2cm", margin_right="2cm")
    doc.set("/styles/Title", font="Cambria", size=22, align="center", space_after="8pt")
    doc.set("/styles/Heading1", font="Cambria", size=12, bold=True, color="000000")
    doc.set("/styles/Caption", color="000000", size=9)

    def prose(text: str) -> str:
        """A paragraph in which $…$ is inline maths."""
        path = doc.add("/body", "paragraph", align="justify")
        for number, piece in enumerate(text.split("$")):
            doc.add(path, "equation" if number % 2 else "run", text=piece)
        return path

    def heading(text: str) -> None:
        doc.add("/body", "paragraph", text=text, style="Heading1", space_before="10pt")

    def equation(latex: str) -> None:
        doc.add("/body", "equation", formula=latex)

    doc.add("/body", "paragraph", text="How much damping is enough?", style="Title")
    doc.add("/body", "paragraph", text="Dynamics Group, Example Institute", align="center")
    abstract = prose(
        "We derive the step response of a damped oscillator, and from it the overshoot and the "
        "settling time. A damping ratio near 0.7 holds the overshoot under five per cent while "
        "giving up little speed, which explains its wide use in instruments and suspensions."
    )
    doc.set(abstract, italic=True, indent="1.8cm", right_indent="1.8cm", space_after="14pt")
    doc.add("/body", "section", type="continuous")

    heading("1  The model")
    model = prose("A mass $m$ on a spring of stiffness $k$, with viscous friction $c$, obeys")
    doc.add(model, "footnote", text="Dry friction is neglected throughout.")
    equation(r"\ddot{x} + 2\zeta\omega\dot{x} + \omega^2 x = \omega^2 u(t)")
    prose("where the natural frequency and the damping ratio are")
    equation(r"\omega = \sqrt{\frac{k}{m}}, \quad \zeta = \frac{c}{2\sqrt{km}}")
    prose("With the velocity $v$ as a second state, the free motion is of the first order:")
    equation(
        r"\frac{d}{dt}\begin{bmatrix} x \\ v \end{bmatrix} = \begin{bmatrix} 0 & 1 \\ "
        r"-\omega^2 & -2\zeta\omega \end{bmatrix} \begin{bmatrix} x \\ v \end{bmatrix}"
    )
    heading("2  Response to a step")
    prose(r"For $\zeta < 1$ the mass rings at $\omega_d = \omega\sqrt{1-\zeta^2}$ as it settles:")
    equation(r"x(t) = 1 - \frac{e^{-\zeta\omega t}}{\sqrt{1-\zeta^2}} \sin(\omega_d t + \varphi)")
    prose(r"with $\cos\varphi = \zeta$. The first peak passes the target by")
    equation(r"M = \exp\left(-\frac{\pi\zeta}{\sqrt{1-\zeta^2}}\right)")

    prose("which depends on the damping alone, and not on how fast the system is.")

    heading("3  Results")
    prose("Light damping reaches the target first, but is the last to stay there (Figure 1).")
    curves = {f"ζ = {ratio}": [f"{response(ratio, t):.3f}" for t in TIMES] for ratio in RATIOS}
    doc.add(
        "/body",
        "chart",
        {"chartType": "scatter", "scatterStyle": "smooth", "width": "7.8cm", "height": "6.4cm"},
        data=";".join(f"{name}:{','.join(values)}" for name, values in curves.items()),
        categories=",".join(map(str, TIMES)),
        colors="C8553D,E0A030,1F4E79",
        line_width=1.5,
        legend="bottom",
        gridlines="E4E4E4:0.5",
        alt="Step responses for three damping ratios",
    )
    doc.add("/body", "paragraph", text="Figure 1. Position against ωt.", style="Caption")
    rows = [["Ratio", "Overshoot", "Settles at ωt"]]
    for ratio in RATIOS:
        overshoot = math.exp(-math.pi * ratio / math.sqrt(1 - ratio**2))
        rows.append([str(ratio), f"{overshoot:.1%}", f"≈ {4 / ratio:.0f}"])
    table = doc.add("/body", "table", data=rows, style="none", col_widths="2.2cm,2.7cm,2.9cm")
    doc.set(table, border_top="single;8;000000", border_bottom="single;8;000000")
    doc.set(f"{table}/tr[1]", bold=True, header=True)
    heading("4  Conclusion")
    prose(r"The squared error, summed over all time, is least at $\zeta = 1/2$:")
    equation(r"\int_0^\infty (1-x)^2 \, dt = \frac{1 + 4\zeta^2}{4\zeta\omega}")
    prose("At 0.7 it is only 6% larger, and the overshoot is less than a third as great.")
    doc.set("/section[2]", type="continuous", columns=2, column_space="0.9cm")
    doc.add("/body", "section", type="continuous")
    doc.set("/section[3]", type="continuous", columns=1)
