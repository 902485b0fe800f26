import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Answer, Decision, DecisionOption, Item, Point, Proposal, Reach } from "../api/types";
import { complain, messageOf, tell } from "../ui/toasts";
import type { Live } from "./live";
import { placeOf } from "./scene";

const TURN_STEP = 15;
const MAX_WAYPOINTS = 8;

/** Whether an option is answered by pointing at the table. */
export const isPointed = (option: DecisionOption) =>
  option.kind === "place" || (option.kind === "move" && option.ready === false);

export const isPick = ({ kind = "choose", piece, target }: DecisionOption, decision: Decision | null) =>
  kind === "choose" && !!piece && !target && piece !== decision?.piece;

/** What the player is pointing at or thinking about, before it becomes an answer. */
export class Aim {
  readonly tool = signal<DecisionOption | null>(null);
  readonly reach = signal<Point[][]>([]);
  readonly proposal = signal<Proposal | null>(null);
  private readonly advice = signal<Proposal | null>(null);
  /** Whether the proposal is one that the player asked to be suggested. */
  readonly advised = computed(() => !!this.advice.value && this.advice.value === this.proposal.value);
  /** The proposal waits for a second tap or for Confirm, and no longer follows the pointer. */
  readonly held = signal(false);
  readonly considered = signal<DecisionOption | null>(null);
  readonly inspected = signal<string | null>(null);
  readonly hovered = signal<string | null>(null);
  /** Set while a form wants a place on the table. */
  readonly picker = signal<((at: Point) => void) | null>(null);
  readonly options = computed(() => this.live.decision.value?.options ?? []);
  readonly proposed = computed(() =>
    this.options.value.find(({ id }) => id === this.proposal.value?.answer.option),
  );
  /** The ids of what the player is pointing at, reading about or aiming at. */
  readonly looked = computed(() => {
    const considered = this.considered.value;
    const ids = [this.hovered.value, this.inspected.value, considered?.piece, considered?.target];
    return [...ids, this.proposed.value?.target].filter((id) => id != null);
  });
  /** The options that choose a piece, other than the one that is acting. */
  readonly picks = computed(() =>
    this.options.value.filter((option) => isPick(option, this.live.decision.value)),
  );
  /** The option that a turn would apply to, before there is a proposal. */
  readonly turnable = computed(() => {
    const tool = this.tool.value;
    return (tool ? [tool] : this.options.value).find(({ turns, minor }) => turns && (tool || !minor));
  });
  /** What the proposal would put on the table: its own ghosts, and the piece that it moves. */
  readonly ghosts = computed((): Item[] => {
    const { answer, preview } = this.proposal.value ?? {};
    const [drawn, end] = [preview?.ghosts ?? [], answer?.path?.at(-1)];
    const mover = this.live.playback.pieces.value.find(({ id }) => id === this.proposed.value?.piece);
    if (!mover || !end || drawn.some(({ id }) => id === mover.id)) return drawn;
    return [{ ...mover, x: end[0], y: end[1], facing: answer?.facing ?? mover.facing }, ...drawn];
  });
  /** The ghost of the piece that is being moved or placed. */
  readonly ghost = computed(() => {
    const pieces = this.ghosts.value.filter((item) => item.type === "piece");
    return pieces.find(({ id }) => id === this.proposed.value?.piece) ?? pieces[0];
  });
  /** Why the place pointed at has no proposal. */
  readonly failure = signal<string | null>(null);
  at: Point | null = null;
  private via: Point[] = [];
  /** Set once the player has turned the piece by hand. */
  private facing: number | null = null;
  /** Set while turning, so that a turn cannot change which option is meant. */
  private only: DecisionOption | undefined;
  private model: string | null = null;
  private epoch = 0;
  private asking: Promise<void> | null = null;

  constructor(private readonly live: Live) {}

  start() {
    return effect(() => {
      const options = this.options.value;
      untracked(() => {
        this.considered.value = null;
        if (options.length) this.inspected.value = null;
        this.pickUp(options.find(isPointed) ?? null);
        if (this.hasFormation()) void this.suggest(true);
      });
    });
  }

  /** Whether the referee has places ready for a squad's models, which the player should see at once. */
  private hasFormation() {
    const moves = this.options.value.filter(({ squad }) => squad);
    return moves.length > 0 && moves.every(({ ready }) => ready !== false);
  }

  pickUp(tool: DecisionOption | null) {
    batch(() => {
      this.cancel();
      this.facing = null;
      this.tool.value = tool;
      this.reach.value = [];
    });
    if (!tool) return;
    const show = (reach?: Reach) => {
      if (reach && this.tool.value === tool) this.reach.value = reach.rings;
    };
    // A missing overlay is not worth a complaint: a drag will say what is wrong.
    this.live.ask("reach", { option: tool.id }).then(show, () => {});
  }

  cancel() {
    this.epoch += 1;
    this.at = this.proposal.value = this.failure.value = null;
    this.held.value = false;
    this.via = [];
    if (this.tool.value?.kind !== "place") this.facing = null;
  }

  /** The option that a piece stands for, if there is just one. */
  pickOf(piece: string | null) {
    const all = this.picks.value.filter((option) => option.piece === piece);
    const usual = all.length > 1 ? all.filter(({ minor }) => !minor) : all;
    return usual.length === 1 ? usual[0] : undefined;
  }

  /** The options that dragging a piece could mean: those with a goal of their own come first. */
  dragOptions(piece: string | null | undefined) {
    const moves = this.options.value.filter((option) => option.kind === "move" && option.piece === piece);
    const tool = this.tool.value;
    return [
      ...moves.filter((option) => !isPointed(option) && !option.minor),
      ...(tool?.piece === piece && tool ? [tool] : []),
    ];
  }

  /** Asks what pointing here would do. Only one question is out at a time, and the last place wins. */
  point(at: Point, only?: DecisionOption) {
    [this.at, this.only, this.model] = [at, only, null];
    return this.ask();
  }

  /** Moves one model of a squad's proposal. */
  moveModel(model: string, at: Point) {
    [this.at, this.model] = [at, model];
    return this.ask();
  }

  private ask() {
    this.asking ??= this.keepAsking().finally(() => (this.asking = null));
    return this.asking;
  }

  async hold(at: Point) {
    this.held.value = true;
    await this.point(at);
  }

  propose(answer: Answer) {
    this.proposal.value = { answer, preview: {} };
    this.held.value = true;
  }

  addWaypoint(at: Point) {
    if (this.tool.value?.kind === "move" && this.via.length < MAX_WAYPOINTS) this.via = [...this.via, at];
    return this.hold(at);
  }

  nudge(dx: number, dy: number) {
    const { playback, table } = this.live;
    const [width, depth] = table.opening.size;
    const from =
      this.end() ??
      placeOf(playback.items.value.get(this.tool.value?.piece ?? "")) ??
      this.reach.value[0]?.[0];
    const [x, y] = (this.held.value && this.at) || from || [width / 2, depth / 2];
    if (this.tool.value)
      void this.hold([Math.min(Math.max(x + dx, 0), width), Math.min(Math.max(y + dy, 0), depth)]);
  }

  turn(direction: number) {
    this.face(this.heading() + direction * TURN_STEP);
  }

  /** Turns the proposal. With none, a piece that may move turns where it stands. */
  face(degrees: number) {
    const option = this.proposed.value ?? this.turnable.value;
    if (!option?.turns) return;
    this.facing = ((Math.round(degrees) % 360) + 360) % 360;
    const standing =
      option.kind === "move" ? this.live.playback.items.value.get(option.piece ?? "") : undefined;
    const at = this.at ?? this.end() ?? placeOf(standing);
    if (!at) return;
    if (standing) this.held.value = true;
    void this.point([...at], option);
  }

  /** The way that the proposal faces. While a turn is on its way to the server, that counts. */
  heading() {
    const answer = this.proposal.value?.answer;
    const proposed = answer?.facing ?? (answer?.pose && (answer.pose.facing ?? 0));
    return (
      (this.asking ? this.facing : null) ?? proposed ?? this.facing ?? this.usualFacing(this.turnable.value)
    );
  }

  private usualFacing(option: DecisionOption | undefined) {
    return (
      option?.facing ?? this.live.playback.pieces.value.find(({ id }) => id === option?.piece)?.facing ?? 0
    );
  }

  /** Where the proposal would leave its piece. */
  end(): Point | undefined {
    const answer = this.proposal.value?.answer;
    return answer?.pose
      ? [answer.pose.x, answer.pose.y]
      : (answer?.path?.at(-1) ?? placeOf(this.ghost.value));
  }

  async suggest(placed = false) {
    if (!this.live.decision.value) return;
    this.cancel();
    const epoch = this.epoch;
    const proposal = await this.live.ask("suggestion", { placed }).catch(complain);
    if (!proposal || epoch !== this.epoch) return;
    this.show(proposal, !placed);
  }

  /** Shows a whole answer, for the player to confirm. */
  show(proposal: Proposal, advised = true) {
    batch(() => {
      const option = this.options.value.find(({ id }) => id === proposal.answer.option);
      if (option && isPointed(option) && option !== this.tool.value) this.pickUp(option);
      this.proposal.value = proposal;
      this.advice.value = advised ? proposal : null;
      this.held.value = true;
    });
  }

  /** Ends a drag. What costs something, carries a warning or has yet to be turned waits for Confirm. */
  async drop(at: Point) {
    await this.point(at);
    const option = this.proposed.value;
    if (option?.spends || option?.warning || option?.turns) this.held.value = true;
    else await this.confirm();
  }

  /** Gives the proposal as the answer, if it is legal. */
  async confirm() {
    await this.asking;
    const proposal = this.proposal.value;
    if (proposal?.refusal) this.held.value = true;
    else if (proposal) await this.give(proposal.answer);
    else if (this.failure.value) {
      tell(this.failure.value);
      this.cancel();
    }
  }

  /** Resolves to whether it was taken. */
  async give(answer: Answer) {
    return !!this.live.decision.value && !this.live.sending.value && this.live.send("answer", { answer });
  }

  private async keepAsking() {
    for (let asked: Point | null = null; this.at && this.at !== asked; ) {
      asked = this.at;
      const { epoch, via, only } = this;
      const tool = this.tool.value;
      const lone = only ?? (tool?.kind === "place" ? tool : undefined);
      const meant = lone ? [lone] : this.dragOptions(this.live.decision.value?.piece ?? tool?.piece);
      const facing = this.facing ?? this.usualFacing(meant.findLast(({ turns }) => turns));
      const held = this.proposal.value?.answer;
      const nudging: [Answer, string] | null = this.model && held ? [held, this.model] : null;
      const drag = {
        options: meant.map(({ id }) => id),
        at: { x: asked[0], y: asked[1], facing },
        via,
        nudging,
      };
      const reply = await this.live.ask("drag", drag).catch(messageOf);
      if (epoch !== this.epoch) continue;
      batch(() => {
        this.proposal.value = typeof reply === "object" ? reply : null;
        this.failure.value = typeof reply === "string" ? reply : null;
      });
    }
  }
}
