// The list of the target and the pieces.

import type { JSX } from "preact";
import { withPieces, withSet } from "../edits";
import { attempt } from "../notices";
import { TARGET, cellsOf, copiesInWords, gridOf } from "../puzzle";
import { choose, edit, editBy, puzzle, shape } from "../shelf";
import { Field, Menu } from "./controls";
import { SolidView } from "./SolidView";

const SETS: Record<string, string[]> = {
  cubes: ["soma", "tetrominoes", "pentominoes", "hexominoes", "tetracubes", "pentacubes"],
  hexagons: ["tetrahexes", "pentahexes"],
  triangles: ["hexiamonds", "heptiamonds"],
  prisms: ["hexiamonds"],
};
/** A larger shape has no small picture, which would be painted again at each click. */
const MOST_PICTURED = 1000;

export function Shapes(): JSX.Element {
  const shown = puzzle.value;
  const addSet = (expression: string): unknown => expression && attempt(() => editBy((old) => withSet(old, expression)));
  const addPiece = (): void => {
    edit(withPieces(shown, [{ name: "", cells: [] }]));
    choose(shown.pieces.length);
  };
  const item = (index: number, name: string, copies = "1"): JSX.Element => (
    <button key={index} aria-pressed={index === shape.value} aria-label={index === TARGET ? name : `Piece ${name}`} onClick={() => choose(index)}>
      {cellsOf(shown, index).length <= MOST_PICTURED && <SolidView puzzle={shown} shape={index} cells={cellsOf(shown, index)} />}
      <span><bdi>{name}</bdi>{copies !== "1" && <small> × {copies}</small>}</span>
    </button>
  );
  return (
    <section id="shapes" class="card" aria-label="Target and pieces">
      <div id="shape-list">
        {item(TARGET, "Target")}
        {shown.pieces.map((piece, index) => item(index, piece.name, copiesInWords(piece)))}
      </div>
      <div class="row">
        <button onClick={addPiece}>Add a piece</button>
        <Menu label="Add a set">
          {SETS[gridOf(shown)]?.map((name) => <button onClick={() => addSet(name)}>{name}</button>)}
          <Field label="Another set" value="" placeholder="pentominoes:L,Y" onChange={addSet} />
        </Menu>
      </div>
    </section>
  );
}
