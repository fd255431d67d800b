class Report:
    def __init__(self):
        self.missed = []

    def heading(self, text):
        print(f"\n{text.splitlines()[0]}", flush=True)

    def figure(self, what, measured):
        print(f"  {what:<54}{measured}", flush=True)

    def budget(self, what, measured, budget, is_met):
        self.figure(what, f"{measured}  [{budget}: {'met' if is_met else 'MISSED'}]")
        if not is_met:
            self.missed.append(what)

    def slowdown(self, what, ms, baseline_ms, *, at_most):
        ratio = ms / baseline_ms
        measured = f"{ratio:.2f} times ({ms:.2f} ms against {baseline_ms:.2f} ms)"
        self.budget(what, measured, f"at most {at_most}", ratio <= at_most)
