// Written by scripts/page_types.py from doorcard.protocol. Do not edit.
export interface Act {
  action: string;
  turn: string;
  type: "act";
}
export interface AddBot {
  bot: string;
  seat?: number | null;
  name?: string | null;
  type: "add_bot";
}
export interface AddBots {
  bot?: string;
  count?: number;
  type: "add_bots";
}
export interface Admission {
  password: string;
}
export interface Advice {
  move: number;
  street: number;
  equity: number;
  equity_error: number;
  pot_odds: number | null;
  options: Array<Option>;
  recommended: string;
  source: "solver" | "network" | "ranges";
  basis: string;
  notes: Array<string>;
  ranges: Array<SeatRange>;
  topic: string;
  taken: string | null;
}
export interface Amount {
  value: number;
  text: string;
}
export interface AnswerClaim {
  claimant: string;
  granted: boolean;
  type: "answer_claim";
}
export interface AnswerEntryClaim {
  claimant: string;
  granted: boolean;
  type: "answer_claim";
}
export interface Bench {
  player: string;
  type: "bench";
}
export interface BigPot {
  hand: number;
  game: string;
  chips: number;
  winners: Array<string>;
}
export interface BuyIn {
  type: "buy_in";
}
export interface CallOff {
  type: "call_off";
}
export interface CardSlot {
  seat: number | null;
  number: number;
  card: string | null;
  is_up: boolean;
  name: string;
  is_clashing: boolean;
}
export interface ChanceLine {
  seat: number;
  shares: Array<number>;
}
export interface Chances {
  turn: string;
  seats: Array<number>;
  shares: Array<number>;
  exact: boolean;
}
export interface Changed {
  hands: number;
}
export interface Chat {
  type: "chat";
  kept: number;
  lines: Array<Said>;
}
export interface Choice {
  action: string;
  kind: string;
  label: string;
  all_in: boolean;
}
export interface Claim {
  claimant: string;
  player: string;
  wait: number | null;
}
export interface ClaimEntry {
  player: string;
  type: "claim_entry";
}
export interface ClaimSeat {
  player: string;
  type: "claim_seat";
}
export interface Clock {
  starts: number;
  bank_starts: number;
  ends: number;
}
export interface Club {
  name: string;
  you: Member;
  private_link_made: number | null;
  members: Array<Member>;
  requests: Array<JoinRequest>;
  seasons: Array<Season>;
  last_change: number;
  tables: Array<TableSummary>;
  tournaments: Array<TournamentSummary>;
  usual_settings: Settings | null;
  usual_games: Array<ListedGame>;
  last_tournament: string | null;
}
export interface ClubResults {
  leaderboards: Array<Leaderboard>;
  nights: Array<Night>;
  unreadable: number;
}
export interface ClubSummary {
  id: string;
  name: string;
  role: "owner" | "co-host" | "member";
  members: number;
  requests: number;
}
export interface Configure {
  settings: Settings;
  type: "configure";
}
export interface ConfigureTournament {
  settings: TournamentSettings;
  revision: number;
  type: "configure";
}
export interface Created {
  id: string;
}
export interface Deal {
  streets: Array<StreetDeal>;
  extra_card_for?: string;
}
export interface DoorSeat {
  door: string;
  brings_in: boolean;
  can_enter: boolean;
  action: string;
}
export interface DrillAnswer {
  question: string;
  choice: string;
  utc_offset: number;
}
export interface DrillQuestion {
  id: string;
  game: string;
  scenes: Array<Scene>;
  decimals: number;
  memory: MemoryQuestion | null;
  round: PracticeRound | null;
  score: DrillScore | null;
}
export interface DrillRequest {
  drill: "third" | "river" | "memory" | "mistakes";
  game: "" | "stud" | "stud8" | "razz";
  level: number;
  filters: StatsFilter;
  utc_offset: number;
}
export interface DrillResult {
  choice: string;
  mark: "right" | "close" | "wrong";
  score: DrillScore;
  advice: Advice | null;
  spot: string;
  replay: string;
  explanation: string;
  folded: Array<string>;
  asked: Array<string>;
  round: PracticeRound | null;
  mastery: Mastery | null;
}
export interface DrillScore {
  total: Marks;
  streak: number;
  games: Record<string, Marks>;
  days: Record<string, Marks>;
}
export interface DrillScores {
  scores: Record<string, DrillScore>;
  mastery: Mastery;
}
export interface DropLater {
  type: "drop_later";
}
export interface EntrantState {
  id: string;
  name: string;
  bot: string | null;
  stack: number;
  table: number | null;
  entries: number;
  absent: boolean;
  present: boolean;
  place: number | null;
  prize: number;
}
export interface Envelope {
  id: string;
}
export interface Folder {
  is_owner: boolean;
  path: string | null;
  state: "off" | "reading" | "watching" | "interrupted";
  cause: string;
  files: number;
  files_left: number;
  added: number;
  last_added: number | null;
  last_hand: HandLine | null;
  unfinished: Array<string>;
  problems: Array<string>;
}
export interface FolderChoice {
  path: string | null;
}
export interface Game {
  name: string;
  title: string;
  deal: Deal;
  wild: Wild;
  halves: Array<Half>;
  open_pair_doubles: boolean;
}
export interface GameHands {
  name: string;
  title: string;
  hands: number;
}
export interface GamePlayed {
  title: string;
  hands: number;
}
export interface GameRules {
  game: Game;
  about: string;
  max_players: number;
  page: string;
  sections: Array<Section>;
}
export interface GameToSave {
  title: string;
  game: Game;
  replaces: string;
}
export interface GoTo {
  type: "go_to";
  move: number;
}
export type Half = "high" | "low" | "eight-or-better" | "deuce-to-seven" | "high-spade" | "low-spade";
export interface HandAgainst {
  hand: HandLine;
  net: number;
}
export interface HandLine {
  id: string;
  game: string;
  played: number;
  cards: string;
  net: number;
  unit: string;
  player: string;
  is_own: boolean;
  game_title: string;
  stakes: string;
}
export interface HandOutcome {
  net: Array<number>;
  returned: Array<number>;
  pots: Array<PotPlayedFor>;
  awards: Array<PotAwarded>;
  shown: Array<HandShown>;
}
export interface HandReplay {
  title: string;
  detail: string;
  played_at: number | null;
  decimals: number;
  scenes: Array<Scene>;
  is_own: boolean;
  is_home_game: boolean;
}
export interface HandShown {
  seat: number;
  high: Array<string> | null;
  low: Array<string> | null;
  spade: Array<string> | null;
}
export interface HandState {
  number: number;
  game: string;
  title: string;
  rules_page: string;
  stakes: Stakes;
  street: number;
  over: boolean;
  seats: Array<SeatInHand>;
  community: string | null;
  pot: number;
  pots: Array<number>;
  to_act: number | null;
  your_seat: number | null;
  choices: Array<Choice>;
  to_call: number;
  holding: string;
  wild: string;
  wild_change: string;
  story: Array<StoryLine>;
}
export interface Handover {
  table: string;
}
export interface Hint {
  turn: string;
  advice: Advice | null;
  price: Price | null;
  caveat: string;
}
export interface Hurry {
  turn: string;
  type: "hurry";
}
export interface ImportReport {
  added: number;
  already_here: number;
  without_you: number;
  of_others: Record<string, number>;
  skipped: number;
  failed: number;
  problems: Array<string>;
}
export interface Invitation {
  url: string;
  qr: string;
  reach: "computer" | "network" | "anywhere";
  can_change_reach: boolean;
  on_network: boolean;
  tunnel: TunnelState | null;
  trusts_guests: boolean | null;
}
export interface JoinAnswer {
  admit: boolean;
  member: string | null;
}
export interface JoinRequest {
  id: string;
  name: string;
  at: number;
}
export interface JoinStatus {
  status: "outside" | "waiting" | "member";
}
export interface KindOfHand {
  name: string;
  share: number;
}
export interface Leaderboard {
  key: string;
  kind: "table" | "tournament";
  title: string;
  note: string;
  standings: Array<Standing>;
}
export interface Leak {
  id: string;
  topic: string;
  chosen: string;
  advised: string;
  times: number;
  chances: number;
  cost: number;
}
export interface Leave {
  type: "leave";
}
export interface Ledger {
  lines: Array<LedgerLine>;
  payments: Array<Payment> | null;
  notes: Array<string>;
  text: string;
}
export interface LedgerLine {
  id: string;
  name: string;
  is_bot: boolean;
  bought: number;
  result: number;
  money: Money | null;
}
export interface Level {
  stakes: Stakes;
  minutes: number;
  break_minutes: number;
}
export interface Link {
  url: string;
  qr: string;
}
export interface ListedGame {
  name: string;
  title: string;
  about: string;
  page: string;
  max_players: number;
}
export interface Lock {
  locked: boolean;
  type: "lock";
}
export interface Marks {
  right: number;
  close: number;
  wrong: number;
}
export interface Mastery {
  mistakes: number;
  mastered: number;
}
export interface Member {
  id: string;
  name: string;
  role: "owner" | "co-host" | "member";
  is_removed: boolean;
}
export interface MemoryQuestion {
  prompt: string;
  form: "ranks" | "cards" | "count";
  seconds: number;
}
export interface Merge {
  into: string;
}
export interface Mistake {
  hand: HandLine;
  move: number;
  loss: number;
  taken: string;
  verdict: string;
  topic: string;
}
export interface Money {
  amount: string;
  text: string;
}
export interface MoveChoice {
  action: string;
  kind: string;
  label: string;
  all_in: boolean;
  move: string;
  is_taken: boolean;
}
export interface MoveLine {
  street: string;
  text: string;
  is_own: boolean;
  is_possible: boolean;
}
export interface MoveMade {
  street: number;
  seat: number;
  action: string;
}
export interface Named {
  name: string;
}
export interface NewClub {
  password: string;
  name: string;
  your_name: string;
}
export interface NewRole {
  role: "owner" | "co-host" | "member";
}
export interface NewTable {
  password: string;
  settings: Settings;
  club: string | null;
}
export interface NewTournament {
  password: string;
  settings: TournamentSettings;
  club: string | null;
}
export interface Night {
  id: string;
  kind: "table" | "tournament";
  first_hand: number;
  started: number;
  terms: NightTerms;
  name: string;
  about: string;
  size: number;
  lines: Array<NightLine>;
}
export interface NightHeading {
  id: string;
  kind: "table" | "tournament";
  first_hand: number;
  started: number;
  terms: NightTerms;
}
export interface NightLine {
  member: string;
  name: string;
  won: number;
  place: number | null;
  amounts: Record<string, Amount>;
}
export interface NightTerms {
  chip_value: string;
  currency: string;
  is_counted: boolean;
}
export interface Notice {
  sequence: number;
  kind: string;
  text: string;
}
export interface OddsAnswer {
  players: Array<PlayerOdds>;
  community: string | null;
  wild: string;
  exact: boolean;
  samples: number;
  chance_margin: number;
  sampled: Array<string>;
  unseen: number | null;
}
export interface OddsQuestion {
  hands: Array<string>;
  dead: string;
  game: string | Game;
  community: string;
  following: string;
}
export interface Opponent {
  name: string;
  site: string;
  hands: number;
  net: Record<string, number>;
  big_bets: number;
  habits: Record<string, Rate>;
}
export interface OpponentFilter {
  name: string;
  site: string;
  game: string;
  skip: number;
}
export interface OpponentList {
  opponents: Array<Opponent>;
  listed: number;
  games: Array<GameHands>;
  awaiting_facts: number;
}
export interface OpponentReport {
  opponent: Opponent;
  by_game: Record<string, Opponent>;
  games: Array<GameHands>;
  latest: Array<HandAgainst>;
  awaiting_facts: number;
}
export interface OpponentSearch {
  search: string;
  game: string;
  order: "hands" | "won" | "lost";
  skip: number;
}
export interface Option {
  action: string;
  label: string;
  value: number;
  error: number;
  loss: number;
  loss_error: number;
  is_mistake: boolean;
  verdict: string;
  chance: number;
  grade: "best" | "fine" | "close" | "needless" | "mistake";
}
export interface Ownership {
  ids: Array<string>;
  player: string;
  matching: StatsFilter | null;
  is_own: boolean;
}
export interface PartOf {
  id: string;
  name: string;
  table: number;
  against_bots: boolean;
  hand_for_hand: boolean;
  paused: boolean;
}
export interface Pass {
  label: string;
  seat: number | null;
  moves: string;
}
export interface PassHost {
  player: string;
  type: "pass_host";
}
export interface Pause {
  paused: boolean;
  revision: number;
  type: "pause";
}
export interface Payment {
  payer: string;
  payee: string;
  money: Money;
}
export interface Pick {
  game: string;
  turn: string;
  type: "pick";
}
export interface Picked {
  player: string;
  name: string;
  game: string;
  timed_out: boolean;
}
export interface Picking {
  player: string;
  clock: Clock | null;
}
export interface PlayNow {
  password: string;
  name: string;
  game: string | Game;
  bots: string;
}
export interface PlayQuestion {
  address: string;
  ranges: Record<string, string | Record<string, number>>;
  sealed: string;
  action: string;
}
export interface PlayTournamentNow {
  password: string;
  name: string;
  game: string | Game;
  bots: string;
  entrants: number;
  minutes: number;
}
export interface PlayedOn {
  address: string;
  sealed: string;
  title: string;
  opponent: string;
  decimals: number;
  scenes: Array<Scene>;
}
export interface PlayerHands {
  name: string;
  hands: number;
  own: number;
}
export interface PlayerOdds {
  hand: string;
  kinds: Record<string, number>;
  share: number | null;
  margin: number | null;
  win: number | null;
  tie: number | null;
  low_win: number | null;
  low_tie: number | null;
  scoop: number | null;
  low: number | null;
  wild_ranks: string;
  outs: Record<string, Array<string>> | null;
}
export interface PlayerState {
  id: string;
  name: string;
  seat: number | null;
  bot: string | null;
  stack: number | null;
  bought: number;
  result: number;
  sitting_out: boolean;
  leaving: boolean;
  barred: boolean;
  present: boolean;
}
export interface PotAwarded {
  pot: number;
  side: "high" | "low" | "spade" | null;
  winners: Array<number>;
  shares: Array<number>;
  rank: Array<string> | null;
  runner_up: Array<string> | null;
}
export interface PotPlayedFor {
  chips: number;
  seats: Array<number>;
}
export interface PracticeRound {
  size: number;
  marks: Array<"right" | "close" | "wrong">;
}
export interface Price {
  move: number;
  street: number;
  equity: number;
  pot_odds: number | null;
  sentence: string;
}
export interface PrivateCode {
  code: string;
}
export interface Rate {
  name: string;
  times: number;
  of: number;
}
export interface ReEnter {
  entry: number;
  type: "re_enter";
}
export interface Reach {
  open: boolean;
}
export interface Readmit {
  player: string;
  type: "readmit";
}
export interface Register {
  name: string;
  bot?: boolean;
  type: "register";
}
export interface Remove {
  player: string;
  type: "remove";
}
export interface RemoveEntrant {
  player: string;
  type: "remove";
}
export interface Rename {
  name: string;
  type: "rename";
}
export interface Reply {
  type: "reply";
  id: string | null;
  refusal: string | null;
  retry: boolean;
}
export interface Request {
  id: string;
  command: Sit | Rename | SitOut | BuyIn | Leave | ClaimSeat | Wait | StopWaiting | Say | Act | Show | Hurry | Pick | Run | AddBot | Remove | Readmit | Bench | Lock | Configure | AnswerClaim | PassHost | SeatNext | Unlist | null;
}
export interface Review {
  chances: Array<ChanceLine>;
  decisions: Array<Advice>;
  prices: Array<Price>;
  caveat: string;
  version: string;
}
export interface Rules {
  name: string;
  game: Game;
  high_card_opens: boolean;
  cap_lifted_heads_up: boolean;
  odd_chips_by_suit: boolean;
  free_fold: boolean;
  max_raises: number;
  cards_held_back: number;
}
export interface Run {
  step: "start" | "pause" | "end";
  type: "run";
}
export interface Said {
  player: string;
  name: string;
  text: string;
}
export interface Say {
  text: string;
  name?: string;
  type: "say";
}
export interface Scene {
  now: number;
  you: string;
  host: string;
  seats: number;
  status: "waiting" | "playing" | "paused" | "ending" | "ended";
  players: Array<PlayerState>;
  hand: HandState | null;
  clock: Clock | null;
  chances: Chances | null;
}
export interface SchedulePreview {
  levels: Array<Level>;
  prize_shares: Array<number>;
  prizes: Array<number>;
  table_size: number;
}
export interface ScheduleQuestion {
  settings: TournamentSettings;
  entrants: number;
}
export interface Season {
  number: number;
  name: string;
  started: number;
}
export interface SeatInHand {
  seat: number;
  player: string;
  name: string;
  cards: Array<string | null>;
  face_up: Array<boolean>;
  wild: string;
  folded: boolean;
  all_in: boolean;
  bet: number;
  last_action: string;
  last_action_street: number;
  shows: string;
  winning_cards: Array<string>;
  stands_for: Record<string, string>;
  won: number;
  net: number | null;
}
export interface SeatNext {
  player: string;
  type: "seat_next";
}
export interface SeatRange {
  seat: number;
  kinds: Array<KindOfHand>;
}
export interface SeatView {
  seat: number | null;
  rules: string;
  game: string;
  full_rules: Rules | null;
  stakes: Stakes;
  street: number;
  cards: Array<Array<string | null>>;
  community: string | null;
  starting_stacks: Array<number>;
  stacks: Array<number>;
  bets: Array<number>;
  price: number;
  in_hand: Array<number>;
  to_act: number | null;
  legal_actions: Array<string>;
  moves: Array<MoveMade>;
  mucked: Array<number>;
  turned_up: Array<number>;
  outcome: HandOutcome | null;
}
export interface Secret {
  token: string;
}
export interface Section {
  heading: string;
  lines: Array<string>;
}
export interface Selection {
  ids: Array<string>;
  player: string;
  matching: StatsFilter | null;
}
export interface SetCard {
  type: "card";
  seat: number | null;
  number: number;
  card: string | null;
}
export interface SetMoves {
  type: "moves";
  moves: string;
}
export interface SetOpener {
  type: "opener";
  seat: number;
}
export interface SetTable {
  type: "table";
  fields: Record<string, string>;
}
export interface Settings {
  games: Array<string | Game>;
  rules: string;
  stakes: Stakes;
  chips: number;
  seats: number;
  clock: number;
  seen_cards: boolean;
  name: string;
  dealers_choice: boolean;
  hands_a_game: number;
  hands_a_pick: number;
  pick_clock: number;
  chip_value: string;
  currency: string;
}
export interface Show {
  turn: string;
  type: "show";
}
export interface Sit {
  name: string;
  seat?: number | null;
  bot?: boolean;
  type: "sit";
}
export interface SitOut {
  out: boolean;
  type: "sit_out";
}
export interface SitOutOfTournament {
  out: boolean;
  type: "sit_out";
}
export interface SpotAddress {
  address: string;
}
export interface SpotAdvice {
  advice: Advice | null;
  price: Price | null;
  caveat: string;
}
export interface SpotEdit {
  address: string;
  change: SetCard | SetMoves | SetTable | SetOpener | GoTo | DropLater | null;
}
export interface SpotQuestion {
  address: string;
  ranges: Record<string, string | Record<string, number>>;
}
export interface SpotSeat {
  name: string;
  cards: Array<CardSlot>;
  stack: string;
  folded: boolean;
  did: string;
}
export interface SpotState {
  address: string;
  fields: Record<string, string>;
  title: string;
  most_seats: number;
  seat: number;
  seats: Array<SpotSeat>;
  community: CardSlot | null;
  wanted: Array<CardSlot>;
  moves: Array<MoveLine>;
  at: number;
  summary: string;
  result: Array<string>;
  to_act: number | null;
  openers: Array<number>;
  choices: Array<MoveChoice>;
  passes: Array<Pass>;
  problem: string | null;
}
export interface Stakes {
  ante: number;
  bring_in: number;
  small_bet: number;
  big_bet: number;
}
export interface Standing {
  member: string;
  name: string;
  place: number;
  played: number;
  wins: number;
  total: Amount;
}
export interface Start {
  type: "start";
}
export interface StartAnswer {
  seats: Array<DoorSeat>;
  dead: Array<string>;
  situation: string;
  choices: Array<Choice>;
  chart: StartChart;
}
export interface StartChart {
  cells: Array<StartMix>;
  kinds: Array<StartMix>;
  total: StartMix;
}
export interface StartMix {
  name: string;
  holdings: number;
  chances: Array<number>;
}
export interface StartQuestion {
  game: string;
  doors: string;
  seat: number;
  before: "folded" | "limp" | "completion" | "raise";
  called: string;
  raised: string;
  dead: string;
  ante: number | string;
  bring_in: number | string;
  small_bet: number | string;
  big_bet: number | string;
}
export interface Stats {
  unit: string;
  units: Array<string>;
  hands_by_unit: Record<string, number>;
  hands: number;
  reviewed: number;
  outdated: number;
  review_failed: number;
  net: number;
  per_100: number | null;
  margin: number | null;
  graph: Array<number>;
  rates: Array<Rate>;
  mistakes: Array<Mistake>;
  leaks: Array<Leak>;
  latest: Array<HandLine>;
  listed: number;
  players: Array<PlayerHands>;
  games: Array<GameHands>;
  stakes: Array<string>;
  starts: Record<string, string>;
  is_reviewing: boolean;
  awaiting_facts: number;
  unreadable_tables: number;
}
export interface StatsFilter {
  game: string;
  unit: string;
  since: string | null;
  until: string | null;
  zone: string;
  stakes: string;
  start: string;
  ranks: string;
  street: string;
  mistake: number | null;
  leak: string;
  skip: number;
}
export interface StopWaiting {
  type: "stop_waiting";
}
export interface StoryLine {
  street: number;
  kind: "reason" | "wild" | "move" | "shown" | "award";
  text: string;
}
export interface Strategy {
  seat: number;
  board: Array<string>;
  street: number;
  pot: string;
  choices: Array<StrategyChoice>;
  rows: Array<StrategyRow>;
  own: StrategyRow | null;
  exploitability: number;
}
export interface StrategyChoice {
  action: string;
  kind: string;
  label: string;
  all_in: boolean;
  leads_on: boolean;
}
export interface StrategyQuestion {
  address: string;
  ranges: Record<string, string | Record<string, number>>;
  line: Array<string>;
}
export interface StrategyRow {
  kind: string;
  share: number;
  chances: Array<number>;
  values: Array<number | null>;
}
export interface StreetDeal {
  cards: Array<"down" | "up">;
  bet: "small" | "big";
}
export interface Summary {
  name: string;
  is_over: boolean;
  started: number | null;
  finished: number | null;
  has_chip_value: boolean;
  can_repeat: boolean;
  ledger: Ledger;
  after_hands: Array<number>;
  results: Record<string, Array<number>>;
  pots: Array<BigPot>;
  games: Array<GamePlayed>;
}
export interface TableHint {
  address: string;
  turn: string;
  advice: Advice | null;
  price: Price | null;
  caveat: string;
  names: Array<string>;
  boards: Array<string>;
}
export interface TableNights {
  nights: Array<NightHeading>;
  can_edit: boolean;
}
export interface TableState {
  now: number;
  you: string;
  host: string;
  seats: number;
  status: "waiting" | "playing" | "paused" | "ending" | "ended";
  players: Array<PlayerState>;
  hand: HandState | null;
  clock: Clock | null;
  chances: Chances | null;
  type: "table";
  sequence: number;
  turn: string;
  settings: Settings;
  locked: boolean;
  next_game: string;
  up_next: string;
  picking: Picking | null;
  picked: Picked | null;
  own_games: Array<ListedGame>;
  about_bots: string;
  waiting: Array<WaiterState>;
  watchers: number;
  host_present: boolean;
  barred: boolean;
  can_show: boolean;
  can_hurry: boolean;
  can_ask_hint: boolean;
  top_up: number;
  claims: Array<Claim>;
  bots: Array<string>;
  trouble: string | null;
  notices: Array<Notice>;
  tournament: PartOf | null;
  held: boolean;
}
export interface TableSummary {
  id: string;
  settings: Settings;
  status: "waiting" | "playing" | "paused" | "ending" | "ended";
  hands: number;
  names: Array<string>;
  result: number | null;
  updated: number;
}
export interface TournamentClock {
  ends: number | null;
  seconds_left: number;
}
export interface TournamentCreated {
  id: string;
  table: string | null;
}
export interface TournamentRequest {
  id: string;
  command: Register | Unregister | ReEnter | SitOutOfTournament | ClaimEntry | AnswerEntryClaim | AddBots | RemoveEntrant | ConfigureTournament | Start | Pause | CallOff | null;
}
export interface TournamentSettings {
  games: Array<string | Game>;
  rules: string;
  hands_a_game: number;
  seats: number | null;
  chips: number;
  minutes: number;
  break_minutes: number;
  levels: Array<Level>;
  late_levels: number;
  re_entries: number;
  prize_unit: "points" | "chips";
  prize_per_entry: number;
  prize_shares: Array<number>;
  expected: number;
  name: string;
  starts_at: number | null;
  clock: number;
  seen_cards: boolean;
}
export interface TournamentState {
  type: "tournament";
  id: string;
  now: number;
  you: string;
  your_table: string | null;
  can_re_enter: boolean;
  can_resume: boolean;
  claims: Array<Claim>;
  host: string;
  status: "registering" | "playing" | "paused" | "finished" | "called_off";
  revision: number;
  settings: TournamentSettings;
  own_games: Array<ListedGame>;
  bots: Array<string>;
  schedule: Array<Level>;
  level: number;
  current_level: Level;
  next_level: Level;
  on_break: boolean;
  clock: TournamentClock;
  unattended: boolean;
  hand_for_hand: boolean;
  entry_open: boolean;
  re_entry_ends: number | null;
  entries: number;
  prizes: Array<number>;
  entrants: Array<EntrantState>;
  tables: Array<TournamentTable>;
  trouble: string | null;
}
export interface TournamentSummary {
  id: string;
  name: string;
  games: Array<string | Game>;
  status: "registering" | "playing" | "paused" | "finished" | "called_off";
  starts_at: number | null;
  entrants: number;
  remaining: number;
  is_entered: boolean;
  is_host: boolean;
  place: number | null;
  prize: number;
  prize_unit: string;
  updated: number;
}
export interface TournamentTable {
  number: number;
  id: string;
  players: number;
  waiting: string;
}
export interface Trust {
  trusted: boolean;
}
export interface TunnelState {
  status: "missing" | "off" | "requesting" | "connecting" | "open" | "reconnecting" | "failed";
  cause: string;
  install: string;
}
export interface Unlist {
  player: string;
  type: "unlist";
}
export interface Unregister {
  type: "unregister";
}
export interface Wait {
  name: string;
  bot?: boolean;
  type: "wait";
}
export interface WaiterState {
  id: string;
  name: string;
  present: boolean;
  locked_out: boolean;
}
export interface Wild {
  ranks: string;
  follow: string;
  low_hole: boolean;
}
export type Command = NonNullable<Request["command"]>;
