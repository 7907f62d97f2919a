// Each exercise is passed, tried or not begun, by the verdict that `check` saved with its output.

import { make } from "./bar.js";
import { course, fill, words } from "./course.js";

const SIGNS = { passed: "✓", tried: "◐", notBegun: "○" };

export const sourceOf = (cell) => [cell.source].flat().join("");
export const verdictsIn = (cell) => (cell.outputs ?? []).flatMap((output) => output.metadata?.lesson_check ?? []);

function stateOf(exercise, cells) {
  const cell = cells.find(({ id }) => id === exercise.cell);
  const verdicts = exercise.name ? cells.flatMap(verdictsIn).filter((each) => each.exercise === exercise.name) : verdictsIn(cell ?? {});
  if (verdicts.some(({ state }) => state === "right")) return "passed";
  const isEdited = cell && sourceOf(cell) !== exercise.stub;
  if (verdicts.length) {
    const isTried = (each) => verdictsIn(each).some((verdict) => verdicts.includes(verdict) && verdict.state !== "waiting");
    return cells.some((each) => isTried(each) && (each !== cell || isEdited)) ? "tried" : "notBegun";
  }
  if (!isEdited) return "notBegun";
  if (/Correct!|答对了！/.test(JSON.stringify(cell.outputs))) return "passed"; // saved before version 1.1
  return /^ +\.\.\.$/m.test(sourceOf(cell)) ? "notBegun" : "tried";
}

// A labelled mark for each exercise of a lesson.
export function marksOf(path, cells) {
  return (course.lessons[path]?.exercises ?? []).map((exercise) => {
    const state = stateOf(exercise, cells);
    const title = fill(words[exercise.isFurther ? "furtherMark" : "mark"], { exercise: exercise.label, state: words[state] });
    const mark = make("span", { className: "course-mark", title, ariaLabel: title }, make("b", {}, SIGNS[state]), make("i", {}, exercise.label));
    Object.assign(mark.dataset, { state, cell: exercise.cell }, exercise.isFurther && { further: "" });
    return mark;
  });
}
