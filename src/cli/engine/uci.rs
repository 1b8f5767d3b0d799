//! `wazir uci`: the Universal Chess Interface. Faults are answered with `info string error: …`.

use std::cell::Cell;
use std::time::Duration;

use super::clock::{self, Allowance};
use super::inbox::{Arrival, Inbox, split_command};
use super::{ENGINE_NAME, MEGABYTES, Refusal, Task, number, say, short_name, written_line};
use crate::board::{PerSide, Side};
use crate::cli::{Failure, GameArgs};
use crate::diagnostic::quoted;
use crate::game::Game;
use crate::interp::{Move, Role};
use crate::notation::MoveList;
use crate::search::{LEVELS, Limits, Opponent, Report, Score};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    game: GameArgs,
}

pub(in crate::cli) fn run(args: Args) -> Result<(), Failure> {
    let start = args.game.load()?;
    let mut session = Session {
        inbox: Inbox::open(),
        opponent: Opponent::new(start.variant().rules(), Opponent::USUAL_TABLE),
        game: start.clone(),
        start,
        words: Vec::new(),
        seed: args.game.position.seed.unwrap_or(0),
        level: None,
        castles_onto_partner: false,
    };
    while let Some(line) = session.inbox.next().filter(|line| line.trim() != "quit") {
        match session.obey(&line) {
            Ok(()) => {}
            Err(Refusal::BadInput(message)) => say(format_args!("info string error: {message}"))?,
            Err(Refusal::Output(failure)) => return Err(failure),
        }
    }
    Ok(())
}

struct Session {
    inbox: Inbox,
    opponent: Opponent,
    /// What `startpos` means.
    start: Game,
    game: Game,
    /// The `position` command that gave `game`. The next usually adds a move or two to it.
    words: Vec<String>,
    seed: u64,
    level: Option<u8>,
    /// Whether castling is written as the GUI expects it in a game with random set-ups.
    castles_onto_partner: bool,
}

/// What a `go` command asks for.
#[derive(Default)]
struct Go {
    depth: Option<u32>,
    nodes: Option<u64>,
    move_time: Option<Duration>,
    clocks: PerSide<Option<Duration>>,
    increments: PerSide<Duration>,
    moves_to_go: Option<u32>,
    /// Whether the answer must wait for `stop`.
    is_infinite: bool,
    among: Vec<Move>,
}

impl Session {
    fn obey(&mut self, line: &str) -> Result<(), Refusal> {
        let (command, rest) = split_command(line);
        match command {
            "uci" => self.introduce()?,
            "isready" => say("readyok")?,
            "setoption" => self.set_option(rest)?,
            "ucinewgame" => self.opponent.forget(),
            "position" => self.set_position(rest).map_err(|fault| format!("{fault}; the position is as it was"))?,
            "go" => self.go(rest)?,
            "" | "stop" | "ponderhit" | "debug" | "register" => {}
            _ => return Err(format!("{} is not a UCI command", quoted(command)).into()),
        }
        Ok(())
    }

    fn introduce(&self) -> Result<(), Failure> {
        let (variant, megabytes) = (self.start.variant(), Opponent::USUAL_TABLE >> 20);
        let name = short_name(variant);
        say(format_args!("id name {ENGINE_NAME} ({})", variant.name()))?;
        say("id author the Wazir project")?;
        say(format_args!("option name Hash type spin default {megabytes} min 1 max {}", MEGABYTES.end()))?;
        say(format_args!("option name Level type spin default 0 min 0 max {}", LEVELS.end()))?;
        say("option name UCI_Chess960 type check default false")?;
        // GUIs ask for random set-ups by the option above, and would find fault with any name here.
        if !variant.is_shuffled() {
            say(format_args!("option name UCI_Variant type combo default {name} var {name}"))?;
        }
        say("uciok")
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let parts = text.strip_prefix("name ").and_then(|text| text.split_once(" value "));
        let (name, value) = parts.ok_or("write `setoption name NAME value VALUE`")?;
        let (name, value, variant) = (name.trim(), value.trim(), self.start.variant());
        let bad_value = || format!("`{name}` cannot be {}", quoted(value));
        match name.to_ascii_lowercase().as_str() {
            "hash" => {
                let megabytes = value.parse().ok().filter(|size| MEGABYTES.contains(size)).ok_or_else(bad_value)?;
                self.opponent.resize(megabytes << 20);
            }
            "level" => {
                let level = value.parse().ok().filter(|level| level <= LEVELS.end()).ok_or_else(bad_value)?;
                self.level = Some(level).filter(|level| LEVELS.contains(level));
            }
            "uci_chess960" => {
                self.castles_onto_partner = value.to_ascii_lowercase().parse().map_err(|_| bad_value())?
            }
            "uci_variant" if value.eq_ignore_ascii_case(&short_name(variant)) => {}
            "uci_variant" => {
                return Err(format!("this engine plays {}; start another for {}", variant.name(), quoted(value)));
            }
            _ => return Err(format!("there is no option {}", quoted(name))),
        }
        Ok(())
    }

    fn set_position(&mut self, text: &str) -> Result<(), String> {
        let words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
        let set_up = words.iter().position(|word| word == "moves").unwrap_or(words.len());
        let goes_on = self.words.len() > set_up && words.starts_with(&self.words);
        let mut game = match &words[..set_up] {
            _ if goes_on => self.game.clone(),
            [kind] if kind == "startpos" => self.start.clone(),
            [kind, fen @ ..] if kind == "fen" => {
                Game::new(self.start.variant().position(&fen.join(" ")).map_err(|error| format!("bad FEN: {error}"))?)
            }
            _ => return Err("write `position startpos` or `position fen FEN`, and then perhaps `moves …`".to_owned()),
        };
        for (index, word) in words.iter().enumerate().skip(if goes_on { self.words.len() } else { set_up + 1 }) {
            game.play_on(word).map_err(|error| format!("move {}: {error}", index - set_up))?;
        }
        (self.game, self.words) = (game, words);
        Ok(())
    }

    fn read_go(&self, text: &str) -> Result<Go, String> {
        let (mut go, mut words) = (Go::default(), text.split_whitespace().peekable());
        let time =
            |name, word| number(name, word).map(|milliseconds: i64| clock::seconds(milliseconds as f64 / 1000.0));
        while let Some(word) = words.next() {
            match word {
                "depth" => go.depth = Some(number(word, words.next())?),
                "nodes" => go.nodes = Some(number(word, words.next())?),
                // Twice the length of the mate allows for the moves that are searched less deeply.
                "mate" => go.depth = Some(number::<u32>(word, words.next())?.saturating_mul(4)),
                "movetime" => go.move_time = Some(time(word, words.next())?),
                "wtime" => go.clocks[Side::White] = Some(time(word, words.next())?),
                "btime" => go.clocks[Side::Black] = Some(time(word, words.next())?),
                "winc" => go.increments[Side::White] = time(word, words.next())?,
                "binc" => go.increments[Side::Black] = time(word, words.next())?,
                "movestogo" => go.moves_to_go = Some(number(word, words.next())?).filter(|&moves| moves > 0),
                "infinite" | "ponder" => go.is_infinite = true,
                "searchmoves" => {
                    let (position, list) = (self.game.position(), self.game.position().move_list());
                    while let Some(text) = words.next_if(|word| !word.chars().all(|letter| letter.is_ascii_lowercase()))
                    {
                        go.among.push(position.find(&list, text).map_err(|error| error.to_string())?.clone());
                    }
                }
                _ => return Err(format!("`go` does not take {}", quoted(word))),
            }
        }
        Ok(go)
    }

    fn go(&mut self, text: &str) -> Result<(), Refusal> {
        // Whoever sent `go` waits for `bestmove`, even after a fault.
        let go = match self.read_go(text) {
            Ok(go) => go,
            Err(message) => return Ok(say(format_args!("info string error: {message}")).and(say("bestmove (none)"))?),
        };
        let turn = self.game.position().turn();
        let share = go.clocks[turn].map(|left| Allowance::share(left, go.increments[turn], go.moves_to_go));
        let allowance = go.move_time.map(Allowance::fixed).or(share).filter(|_| !go.is_infinite);
        let level = self.level.map_or_else(Limits::default, Limits::level);
        let nodes = go.nodes.into_iter().chain(level.nodes).min();
        let limits = Limits { depth: go.depth, nodes, seed: self.seed, noise: level.noise };
        let is_endless = go.is_infinite || allowance.is_none() && go.depth.is_none() && nodes.is_none();

        let (game, inbox, onto_partner) = (&self.game, &self.inbox, self.castles_onto_partner);
        let write = |list: &MoveList<'_>, played: &Move| match (played.from, played.role) {
            (Some(from), Role::Castle(partner)) if onto_partner => {
                [from, partner].map(|square| game.variant().definition().geometry.name(square)).concat()
            }
            _ => list.coordinate(played),
        };
        let tell = |report: &Report, time| say(info(report, time, &written_line(game, report, write)));
        let was_stopped = Cell::new(is_endless && inbox.has_deferred(|command| matches!(command, "stop" | "quit")));
        let is_interrupted = || {
            was_stopped.set(was_stopped.get() || interrupts(inbox, inbox.poll(), is_endless));
            was_stopped.get()
        };
        let task = Task { game, limits, allowance, among: &go.among };
        let report = task.run(&mut self.opponent, &is_interrupted, &tell)?;
        while go.is_infinite && !was_stopped.get() && !interrupts(inbox, inbox.wait(), true) {}
        match report {
            Some(report) => say(format_args!("bestmove {}", write(&game.position().move_list(), report.best())))?,
            None => say(format_args!("info depth 0 score {}", final_score(game))).and(say("bestmove (none)"))?,
        }
        Ok(())
    }
}

/// Deals with what arrives during a search, and says whether the search must end.
///
/// A script may send several searches at once, and then close its pipe: each is run to its limit.
fn interrupts(inbox: &Inbox, arrival: Arrival, is_endless: bool) -> bool {
    let line = match arrival {
        Arrival::Line(line) => line,
        Arrival::Nothing => return false,
        Arrival::Closed => return is_endless,
    };
    let is_for_later = !is_endless && inbox.has_deferred(|command| command == "go");
    let ends_search = matches!(split_command(&line).0, "stop" | "ponderhit" | "quit");
    if line.trim() == "isready" && !is_for_later {
        return say("readyok").is_err();
    }
    inbox.defer(line);
    ends_search && !is_for_later
}

fn info(report: &Report, time: Duration, line: &str) -> String {
    let score = match report.score {
        Score::Estimate(hundredths) => format!("cp {hundredths}"),
        Score::WinIn(turns) => format!("mate {turns}"),
        Score::LossIn(turns) => format!("mate -{turns}"),
    };
    let (depth, nodes, milliseconds) = (report.depth, report.nodes, time.as_millis());
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    format!("info depth {depth} score {score} nodes {nodes} nps {speed} time {milliseconds} pv {line}")
}

/// The score of a game that is over. UCI has no way to say that the side to move has won.
fn final_score(game: &Game) -> &'static str {
    let has_lost = game.outcome().is_some_and(|outcome| outcome.winner() == Some(!game.position().turn()));
    if has_lost { "mate 0" } else { "cp 0" }
}
