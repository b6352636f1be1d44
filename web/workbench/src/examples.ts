// What "New" offers, each as a puzzle file.

const builtIn = (puzzle: string, name: string): string => JSON.stringify({ puzzle, name });
const empty = (grid: string, size: string): string => `puzzle Untitled\ngrid ${grid}\nbox ${size}`;

export const FIRST = builtIn("soma", "Soma cube");

export const EXAMPLES: Record<string, Record<string, string>> = {
  "Start afresh": {
    Cubes: empty("cubes", "3x3x3"),
    Squares: empty("cubes", "5x4"),
    Hexagons: empty("hexagons", "4x4"),
    Triangles: empty("triangles", "3x3"),
    "Triangular prisms": empty("prisms", "2x2x2"),
    "Box with an opening": "puzzle Box\ncavity 3x2x3 wall 0.35\nopening top 2x1 at 1,0\nopening top 1x2 at 2,0",
    "Burr to design": builtIn("burr-8", "Burr"),
  },
  Examples: {
    "Soma cube": FIRST,
    "Six-piece burr": JSON.stringify({ puzzle: "burr", pieces: "notchable:52,615,792,960,975,992", name: "Six-piece burr" }),
    "A lock with a turn": builtIn("lock-39", "Lock with a turn"),
    Pentominoes: JSON.stringify({ pieces: "pentominoes", box: "10x6", name: "Pentominoes" }),
    "Ball pyramid": builtIn("ball-pyramid", "Ball pyramid"),
    "c't-Puzzle": builtIn("ct", "c't-Puzzle"),
  },
};
