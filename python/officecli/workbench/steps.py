"""`run_steps`: several calls in order, stopping at the first failure."""

from __future__ import annotations

from officecli.base.errors import OfficeError, invalid, nearest
from officecli.generated.models.tools.run_steps import RunSteps
from officecli.mcp.protocol import STRUCTURED_SINCE, BadArguments, Call, Json, tool_result
from officecli.workbench.bench import Bench
from officecli.workbench.toolset import failure


def run_steps(bench: Bench, given: RunSteps, call: Call) -> Json:
    for number, step in enumerate(given.steps, 1):
        if not isinstance(step, dict) or not isinstance(step.get("arguments", {}), dict):
            raise invalid(f'Step {number} must be {{"tool": NAME, "arguments": {{…}}}}.')
        if (name := str(step.get("tool"))) not in bench.tools or name == "run_steps":
            raise invalid(f"Step {number} cannot use {name}.", nearest(name, bench.tools, 0))
    results: list[Json] = []
    for number, step in enumerate(given.steps, 1):
        if call.cancelled():
            break
        try:
            inner = Call(step.get("arguments", {}), STRUCTURED_SINCE, call.cancelled, None)
            result = bench.tools[step["tool"]](inner)
        except BadArguments as fault:
            result = tool_result(str(fault), failed=True)
        text = "\n".join(block.get("text", "(an image)") for block in result["content"])
        results.append({"tool": step["tool"], "result": result.get("structuredContent", text)})
        if result["isError"]:
            hint = "Earlier steps stay done; fix this one and go on from it."
            error = OfficeError("step_failed", f"Step {number} of {len(given.steps)} failed.", hint)
            return {"results": results, **failure(error)}
        if call.progress:
            call.progress(number, len(given.steps), step["tool"])
    return {"results": results}
