// The shapes that the server sends. `src/table/page/` writes them.

/** @typedef {"white" | "black"} Side */
/** @typedef {"P" | "N" | "B" | "R" | "Q" | "K"} Role */

/**
 * @typedef {object} Piece
 * @property {string} square
 * @property {Side} side
 * @property {Role} role
 * @property {number} points Wager points left.
 * @property {boolean} ghost
 */

/**
 * @typedef {object} Option Something that the player may do now.
 * @property {string} event Its spelling in the protocol.
 * @property {string | null} from
 * @property {string | null} to
 * @property {Role | null} role The piece placed, or promoted to.
 * @property {number | null} odds For an attack, the chance that it takes the defender.
 */

/**
 * @typedef {object} Card A card, or a standing modifier.
 * @property {number | null} number A modifier has none.
 * @property {string} pick Its number or its letter.
 * @property {string | null} name A plain card has none.
 * @property {string | null} ability
 * @property {string | null} text Flavour text.
 * @property {boolean} burnt
 * @property {boolean} spent
 */

/**
 * @typedef {object} Deck
 * @property {string | null} title The warband's sheet.
 * @property {Card[]} cards All twelve, ascending.
 * @property {Card[]} modifiers The standing ones.
 * @property {number[]} hand The cards in hand that the viewer may see.
 * @property {number} hidden How many more the hand holds.
 * @property {number} pile
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {Role[]} taken The other side's pieces that have left the board.
 * @property {Role[]} reserve
 * @property {Deck | null} deck
 */

/**
 * @typedef {object} Corner One side of a scene.
 * @property {Side} side
 * @property {Role | null} role
 * @property {string | null} note
 * @property {number[]} dice A zero is a die that has yet to fall.
 * @property {number | null} stake
 * @property {Card | null} card
 * @property {number | null} value
 * @property {string | null} risk In a wager, what losing would cost.
 */

/**
 * @typedef {object} Scene The latest throw or contest.
 * @property {number} step The number of events played when it last changed.
 * @property {string} title
 * @property {Corner[]} corners
 * @property {Side | null} winner
 * @property {string | null} verdict
 */

/**
 * @typedef {object} Entry A line of the log.
 * @property {number} move
 * @property {Side | null} side
 * @property {string} text
 */

/** @typedef {{name: string, title: string, about: string | null, cards: Card[]}} Sheet */
/** @typedef {{role: Role, price: number, standard: number, taxes: number[]}} Price A tax for each number of copies. */
/**
 * @typedef {{sheets: Sheet[], picks: number, prices: Price[], budget: number, most_pieces: number,
 *   draft: string | null}} Shop The draft was sealed, and taken back.
 */

/**
 * @typedef {object} Setup What a new game is made from.
 * @property {string} variant
 * @property {Record<string, string>} rules
 * @property {Side | null} you The person who plays an engine, if that is the game.
 * @property {boolean} two_people
 * @property {Record<Side, string>} names The two people's.
 * @property {boolean} real_board Whether the players throw real dice and hold real cards.
 * @property {Record<Side, number>} engines Each seat's place in the list of engines.
 * @property {number} level
 * @property {string} position
 */

/**
 * @typedef {object} Handover The device is to be passed on before a secret is shown or asked for.
 * @property {string} ready What the next player presses.
 * @property {string | null} skip The answer that keeps the secret from the page, if there is one.
 */

/** @typedef {{dice: number, totals: [number, number] | null}} DiceReport How many fell, and the totals that may stand for them. */
/** @typedef {{event: "deal" | "draw", count: number, cards: number[], skip: string | null}} CardsReport */

/**
 * @typedef {object} State
 * @property {number} version Rises with every change.
 * @property {boolean} welcome Whether the player has yet to choose a game.
 * @property {Setup} setup
 * @property {string} title
 * @property {string} phase
 * @property {Side} turn
 * @property {"you" | "engine" | "table" | "nobody"} waiting
 * @property {Side | null} asked The side whose choice, dice or cards a person is to give.
 * @property {{heading: string, detail: string}} prompt
 * @property {Handover | null} handover
 * @property {"open" | "closed" | null} peek Between two people, whether the mover's cards are turned up.
 * @property {DiceReport | CardsReport | null} report What is to be entered, at a real board.
 * @property {boolean} delegable Whether the set-up can be left to the engine now.
 * @property {string | null} notice News of an offer of a draw.
 * @property {boolean} draw_offered Whether a person has an offer to answer.
 * @property {boolean} may_offer_draw
 * @property {string[]} house_rules Those that differ from the usual, in words.
 * @property {boolean} changed Whether anything has been played since the game was started or opened.
 * @property {number} step The number of events played.
 * @property {Record<Side, Player>} players
 * @property {Piece[]} pieces
 * @property {string[]} last The squares of the latest move, placement or removal.
 * @property {[string, string] | null} attack The attacker and defender of an undecided contest.
 * @property {string | null} check The square of a king in check.
 * @property {Option[]} options
 * @property {Scene | null} scene
 * @property {Entry[]} log
 * @property {number} clock
 * @property {{winner: Side | null, text: string, lost: boolean} | null} ending
 * @property {boolean} undoable
 * @property {Shop | null} shop
 */

/** @typedef {{event: string | null, text: string}} Hint */
/** @typedef {{version: number, white: number | null, hint: Hint | null}} Advice */

/** @typedef {{name: string, summary: string, values: string[], variants: string[]}} HouseRule */
/** @typedef {{engines: string[], first_level: number, variants: {name: string, title: string}[], rules: HouseRule[]}} Catalog */

/** @typedef {(event: string) => void} Act Makes the player's choice. */

/**
 * @typedef {object} Actions What the page's controls do.
 * @property {Act} act
 * @property {(route: string) => void} send Makes a request that needs no details.
 * @property {() => void} newGame
 * @property {() => void} review
 */

/**
 * @typedef {object} Line A place in a studied game, as a request names it.
 * @property {string} record
 * @property {number} [kept] How many of the record's events are played; all, if it is not given.
 * @property {string[]} [tried] Those that follow them instead of the record's.
 */

/** @typedef {{answer: string, label: string, chance: number | null}} Way A way to go on when nobody has a choice. */

/**
 * @typedef {object} Place The game at such a place.
 * @property {State} state
 * @property {string[]} events
 * @property {Side} side The side to advise.
 * @property {Way[]} ways
 * @property {string} position The position string of the turn's start.
 * @property {string} turn_so_far The same, with the turn's events.
 * @property {Record<Role, number>} pools The most wager points that each piece can have.
 * @property {string} game_link What follows the `#` of a link to the game so far.
 * @property {string} position_link
 */

/** @typedef {{choice: string, label: string, expect: number, mix?: number, mate?: number, sequel?: string}} Choice */

/**
 * @typedef {object} Analysed Part of what `astragal analyze --json` prints.
 * @property {string | null} bestmove
 * @property {number} expect
 * @property {number[]} wdl
 * @property {boolean} exact
 * @property {string} [result]
 * @property {number} depth
 * @property {Choice[]} lines
 * @property {{chance: number, lines: Choice[]}[]} [outcomes]
 * @property {number[]} [belief]
 */

/** @typedef {{analysis: Analysed, captions: string[]}} Findings There is a caption for each outcome. */
/** @typedef {{expect: number, margin: number, wdl: number[], standing: string}} Estimate */
/** @typedef {{done: number, total: number, rows: Estimate[]}} Rolled */

/** @typedef {{index: number, grade: string, heading: string, cost: string}} Mistake The index is its event's. */
/** @typedef {{verdict: string[], graph: string, sums: string[][], mistakes: Mistake[]}} Digest The graph is SVG. */
/** @typedef {{done: number, total: number, review: Digest | null}} Reviewed */

export {};
