
// steps holds each precision back to the recall before it, which is the area that average precision sums.
const steps = (points) => points.flatMap(([recall, precision], i) => [[points[i - 1]?.[0] ?? 0, precision], [recall, precision]]);

function curves({ report: { measures }, pooled, curves }) {
  if (!pooled) return null;
  const classes = measures.classes.map((scores, i) => ({ ...scores, ...curves[i] })).filter((c) => c.roc).sort((a, b) => a.average_precision - b.average_precision);
  const drawn = charts();
  function show(i) {
    const lines = [{ label: "All intents pooled", ...measures.micro, ...pooled }, classes[i]];
    drawn.replaceChildren(
      chart("ROC", shares("False positive rate"), shares("Recall"),
        [diagonal(), ...lines.map((c, n) => ({ name: `${c.label}: area ${decimal(c.roc_auc)}`, points: c.roc, colour: colour(n) }))]),
      chart("Precision and recall", shares("Recall"), shares("Precision"),
        lines.map((c, n) => ({ name: `${c.label}: area ${decimal(c.average_precision)}`, points: steps(c.pr), colour: colour(n) }))));
  }
  show(0);
  return card("curves", "Curves", choice("Intent, the weakest first", classes.map((c) => c.label), show), drawn,
    note(`The intents' mean areas are ${decimal(measures.macro.roc_auc)} and ${decimal(measures.macro.average_precision)}. A reply ranks its ten best intents; the others count with confidence 0.`));
}

function confidence({ report, calibration, cuts, accepted }) {
  if (!calibration) return null;
  const total = report.accuracy.total;
  const bins = calibration.map(({ confidence, accuracy }) =>
    [confidence, accuracy.value, `${percent(accuracy.value)} right of ${counted(accuracy.total, "example")} at ${percent(confidence)}`, 2.5 + 7 * Math.sqrt(accuracy.total / total)]);
  const rejected = 1 - accepted.total / total;
  const outOfScope = report.out_of_scope_recall;
  const shown = cuts.filter((cut) => cut.rejected <= Math.max(0.5, rejected));
  const own = [[accepted.value, "accuracy"], [outOfScope?.value, "out-of-scope recall"]].filter(([value]) => value != null && accepted.total > 0);
  return card("confidence", "Confidence and fallback", null, charts(
    chart("Calibration", shares("Confidence of the best guess"), shares("Accuracy"),
      [diagonal("Perfect"), { name: `Measured: error ${decimal(report.calibration_error)}`, points: bins, colour: colour(0) }],
      "A larger dot holds more examples."),
    chart("Fallback against accuracy", shares("In-scope texts rejected", { from: 0 }), shares("Share", { to: 1 }), [
      { name: "Accuracy on the rest", points: shown.map((cut) => [cut.rejected, cut.accuracy]), colour: colour(0) },
      outOfScope && { name: "Out-of-scope recall", points: shown.map((cut) => [cut.rejected, cut.out_of_scope_recall]), colour: colour(2) },
      { name: "The model's own fallback", line: false, colour: colour(1), points: own.map(([value, name]) => [rejected, value, `${name} ${percent(value)}`, 5]) },
    ], `The lines raise a threshold on confidence. The model itself rejects ${percent(rejected)}` + (accepted.total ? `, and is right on ${percent(accepted.value)} of the rest.` : "."))));
}

// epochs lays the networks' training side by side.
function epochs(models) {
  if (!models.some((m) => m.info.curve)) return null;
  const series = (key, suffix, dashed) => models.map((m, i) => ({
    name: m.name + suffix, colour: colour(i), dashed, dots: m.info.curve?.length <= 30,
    points: m.info.curve?.map((epoch, n) => [n + 1, epoch[key]]).filter(([, value]) => value != null),
  }));
  const x = { title: "Epoch", unit: 1 };
  return card("epochs", "Training by epoch", null,
    charts(
      chart("Loss", x, { title: "Loss", from: 0 }, [...series("loss", ", training", true), ...series("held_out_loss", ", validation")]),
      chart("Validation accuracy", x, shares("Accuracy", {}), series("held_out_accuracy", ""))),
    note((page.comparison?.folds > 1 ? "From the first fold. " : "") +
      "Validation examples are held out of the training data, and their lines end where a last stage learns them too. Later epochs skip examples that are learned, which can raise the training loss."));
}
