// What can be done with the chosen shape as a whole.

import type { JSX } from "preact";
import { boxed, rotated, withPiece, withPieces, withoutPiece } from "../edits";
import { attempt, notice } from "../notices";
import { type Piece, copiesInWords, gridOf, isFixed } from "../puzzle";
import { choose, edit, editBy, puzzle, shape } from "../shelf";
import { Choice, Field, numberIn } from "./controls";

const ROTATIONS = ["Rotate about x", "Rotate about y", "Rotate"];
const FREEDOMS = { rotate: "any way round", mirror: "also mirrored", "one-sided": "never turned over", "no-turn": "only as drawn", fixed: "fixed in place" };

function copiesIn(text: string): Piece["copies"] {
  const [least, most] = text.split("-").map(Number);
  if (!/^(\d+(\s*-\s*\d+)?|any|)$/i.test(text) || least > most) throw new Error(`“${text}” is no number of copies such as 3, 0-3 or any`);
  return text.toLowerCase().replace(/\s/g, "") || undefined;
}

/** `axes` are those that the grid can rotate about. */
export function ShapeOptions({ axes }: { axes: number[] }): JSX.Element {
  const [shown, index] = [puzzle.value, shape.value];
  const piece: Piece | undefined = shown.pieces[index];
  const change = (make: () => Partial<Piece>): Promise<void> => {
    // The complaint about an earlier value would only cover the controls.
    if (notice.value?.isFault) notice.value = undefined;
    return attempt(() => edit(withPiece(shown, index, make())));
  };
  const duplicate = (): void => {
    edit(withPieces(shown, [{ ...piece, name: "", named: undefined } as Piece]));
    choose(shown.pieces.length);
  };
  const addBox = async (): Promise<void> => {
    await editBy(boxed);
    choose(shown.pieces.length);
  };
  const canBox = !piece && gridOf(shown) === "cubes" && shown.target.length > 0 && !shown.pieces.some(isFixed);
  return (
    <div id="shape-options" class="row">
      {piece && <Field label="Name" value={piece.name} isShort onChange={(name) => name && change(() => ({ name, named: undefined }))} />}
      {piece && !isFixed(piece) && <Field label="Copies" value={copiesInWords(piece)} isShort onChange={(text) => change(() => ({ copies: copiesIn(text) }))} />}
      {piece && (isFixed(piece) || piece.wall) && <Field label="Wall (cells)" value={piece.wall} placeholder="1" isShort onChange={(text) => change(() => ({ wall: numberIn(text) }))} />}
      {piece && <Choice label="It lies" value={piece.freedom ?? "rotate"} options={FREEDOMS} onChange={(freedom) => change(() => ({ freedom }))} />}
      {axes.map((axis) => <button onClick={() => attempt(() => editBy((old) => rotated(old, index, axis)))}>{ROTATIONS[axis]}</button>)}
      {piece && !isFixed(piece) && <button onClick={duplicate}>Duplicate</button>}
      {piece && <button onClick={() => edit(withoutPiece(shown, index))}>Remove</button>}
      {canBox && <button onClick={() => attempt(addBox)}>Put a box around it</button>}
    </div>
  );
}
