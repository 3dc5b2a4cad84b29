import type { Game } from "../games/game.ts";
import type { Frame, Tone } from "../games/rules.ts";
import type { Clock } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { type ArtSource, UNICODE_ART } from "../ui/art.ts";
import { type Block, text } from "../ui/blocks.ts";
import type { Languages } from "../ui/languages.ts";
import type { Text } from "../ui/translator.ts";
import type { ScreenReading } from "./decide.ts";
import type { AnyStep } from "./events.ts";
import { FramePlayer } from "./frames.ts";
import { EditPacer, MessageEditor } from "./message-editor.ts";
import type { LoadedSession } from "./mode.ts";
import type { Delivery, Listener, MessageSender, ReplyTarget, Speaker } from "./ports.ts";
import { findRules, render } from "./render.ts";
import { rootId, type Session } from "./session.ts";

/** One stored step on its way to the screen. */
export interface Playback {
  /** It changes if the session moves to another message meanwhile. */
  loaded: LoadedSession;
  /** The frame on screen, while frames are playing. */
  frame?: Frame;
  framesVersion: number;
  /** Only a step that sends edits has one, since making and aborting it is slow. */
  controller?: AbortController;
}

/** "accepted" means that the board now waits for a click. `answerMs` is how long it took to send. */
export type PlaybackEnd =
  { type: "accepted"; answerMs: number } | { type: "gone" | "failed" | "throttled" | "cancelled" };

export interface Shown {
  playback: Playback;
  /** The first frame. */
  blocks: Block[];
  end: Promise<PlaybackEnd>;
}

export interface PresenterParts {
  games: readonly Game[];
  sender: MessageSender;
  speaker: Speaker;
  art: ArtSource;
  clock: Clock;
  log: Logger;
  languages: Languages;
}

const INACTIVE: ScreenReading = { isActive: false, isPlayingFrames: false, framesVersion: 0 };

/** Puts stored steps on screen: it draws them, plays their frames and sounds their notes. */
export class Presenter {
  readonly editor: MessageEditor;
  private readonly pacer: EditPacer;
  private readonly playbacks = new Map<string, Playback>();

  constructor(
    private readonly parts: PresenterParts,
    private readonly findParent: (id: string) => LoadedSession | undefined,
  ) {
    this.pacer = new EditPacer(parts.clock);
    this.editor = new MessageEditor(parts.sender);
  }

  get activeIds(): string[] {
    return [...this.playbacks.keys()];
  }

  isCurrent(playback: Playback): boolean {
    return this.playbacks.get(playback.loaded.session.id) === playback;
  }

  awaitsClickFrom(id: string, playerId: string): boolean {
    const playback = this.playbacks.get(id);
    if (!playback || playback.frame) return false;
    return playback.loaded.session.players.some((player) => player.id === playerId);
  }

  read(session: Session): ScreenReading {
    const playback = this.findPlayback(session);
    if (!playback) return INACTIVE;
    return {
      isActive: true,
      isPlayingFrames: playback.frame !== undefined,
      framesVersion: playback.framesVersion,
    };
  }

  draw(loaded: LoadedSession, frame?: Frame, elapsed = 0): Block[] {
    const { languages, games, clock, speaker } = this.parts;
    const soundNote =
      loaded.game.sound && speaker.note(toListener(loaded.session), loaded.session.board.private);
    const { plain, narrow = false, locale } = loaded.session.look ?? {};
    const art = plain ? UNICODE_ART : this.parts.art.artFor(loaded.game.art);
    const [t, now] = [languages.of(locale), clock.now()];
    const { id } = loaded.session;
    const parent = rootId(id) === id ? undefined : this.findParent(rootId(id));
    return render(loaded, {
      t,
      games,
      art,
      narrow,
      now,
      elapsed,
      cue: frame?.cue,
      soundNote,
      caption: parent?.mode.children?.caption?.(
        t,
        parent.session,
        loaded.session,
        loaded.game,
        now,
      ),
    });
  }

  /**
   * Starts to show a step, in place of the session's last one. The first frame is the answer to
   * `target`, and every other frame is an edit. `drawn` is that first frame as drawn before the
   * step was stored.
   */
  show(loaded: LoadedSession, step: AnyStep, drawn: Block[], target?: ReplyTarget): Shown {
    const { session } = loaded;
    const earlier = this.playbacks.get(session.id);
    earlier?.controller?.abort("cancelled");
    const playback: Playback = {
      loaded,
      frame: step.frames?.[0],
      framesVersion: step.frames ? session.version : (earlier?.framesVersion ?? 0),
    };
    this.playbacks.set(session.id, playback);

    const soundReady = this.startSound(loaded, step);
    // Joining a voice channel changes the line about sound, and storing a result adds the standing.
    const isOver = session.result !== undefined;
    const blocks = soundReady || isOver ? this.draw(loaded, playback.frame) : drawn;
    if (target) this.editor.adopt(session, target);
    if (target && isOver && !step.frames) void this.editor.protectFinalFrame(session, blocks);
    const answer = target?.isAnswered ? undefined : target?.delivery;
    const end =
      answer && !step.frames && !loaded.mode.editGapMs
        ? this.awaitAnswer(playback, answer)
        : this.play(playback, step, answer, soundReady);
    return { playback, blocks, end };
  }

  /** Draws the board as it stands, as the answer to `target`. Any frames carry on as they were. */
  redraw(loaded: LoadedSession, target: ReplyTarget, elapsedMs: number): Block[] {
    const blocks = this.draw(loaded, this.findPlayback(loaded.session)?.frame, elapsedMs);
    this.editor.adopt(loaded.session, target);
    return blocks;
  }

  /** Keeps the playback going for a session that was stored again with no new step. */
  carryOver(from: Session, to: LoadedSession): void {
    const playback = this.findPlayback(from);
    if (playback) playback.loaded = to;
  }

  /** Gives a board its last frame, unless `next` is about to take that very message over. */
  retire(session: Session, lastFrame: Block[] | Text, next?: ReplyTarget): void {
    const { messageId } = session.board;
    const isTakenOver = messageId !== undefined && messageId === next?.address.messageId;
    const blocks = Array.isArray(lastFrame)
      ? lastFrame
      : [text(this.parts.languages.of(session.look?.locale)(lastFrame))];
    void this.editor.release(session, isTakenOver ? undefined : blocks);
  }

  /** Retires the board of a deleted session. It shows the ending if there is one that can be drawn. */
  retireWithEnding(loaded: LoadedSession, notice: Text, next?: ReplyTarget): void {
    const { session } = loaded;
    try {
      this.retire(session, session.result === undefined ? notice : this.draw(loaded), next);
    } catch (err) {
      this.parts.log.error({ err, session: session.id }, "An ending could not be drawn");
      this.retire(session, notice, next);
    }
  }

  /** Stops a session's frames and sound. */
  stop(id: string): void {
    this.playbacks.get(id)?.controller?.abort("cancelled");
    this.playbacks.delete(id);
    this.parts.speaker.finish(id);
  }

  /** Another process may have stored a later version, which makes this playback void. */
  private findPlayback({ id, version }: Session): Playback | undefined {
    const playback = this.playbacks.get(id);
    return playback?.loaded.session.version === version ? playback : undefined;
  }

  private async awaitAnswer(playback: Playback, answer: Promise<Delivery>): Promise<PlaybackEnd> {
    const sentAt = this.parts.clock.now();
    const type = await answer;
    if (!this.isCurrent(playback)) return { type: "cancelled" };
    return type === "accepted" ? { type, answerMs: this.parts.clock.now() - sentAt } : { type };
  }

  private async play(
    playback: Playback,
    { frames }: AnyStep,
    answer?: Promise<Delivery>,
    soundReady?: Promise<void>,
  ): Promise<PlaybackEnd> {
    const { clock } = this.parts;
    playback.controller = new AbortController();
    const { signal } = playback.controller;
    let unusedAnswer = answer;
    const output = {
      soundReady,
      canAdapt: findRules(playback.loaded, clock.now()).animation?.onThrottled !== undefined,
      playTones: ({ tones }: Frame) => this.playTones(playback.loaded, tones),
      send: (frame: Frame | undefined) => {
        const { loaded } = playback;
        playback.frame = frame;
        const sent = unusedAnswer ?? this.editor.tryEdit(loaded.session, this.draw(loaded, frame));
        unusedAnswer = undefined;
        if (loaded.mode.editGapMs) this.pacer.note(loaded.session.id, sent, loaded.mode.editGapMs);
        return sent;
      },
    };
    const player = new FramePlayer(output, clock, signal);
    try {
      const { session, mode } = playback.loaded;
      if (mode.editGapMs && !answer) await this.pacer.wait(session.id, signal);
      const played = frames ? await player.play(frames) : "accepted";
      if (played !== "accepted") return { type: played };
      const sentAt = clock.now();
      const type = await player.send();
      return type === "accepted" ? { type, answerMs: clock.now() - sentAt } : { type };
    } catch (error) {
      if (signal.aborted) return { type: "cancelled" };
      throw error;
    }
  }

  private startSound(
    loaded: LoadedSession,
    { frames, tone, tune }: AnyStep,
  ): Promise<void> | undefined {
    if (!isAudible(loaded)) return undefined;
    const { speaker } = this.parts;
    const { id, result } = loaded.session;
    const ready = (frames ?? tune) && speaker.join(toListener(loaded.session));
    const tones = tune ?? (tone && [tone]);
    if (tones) speaker.play(id, tones);
    if (result !== undefined) speaker.finish(id);
    return ready;
  }

  private playTones(loaded: LoadedSession, tones: readonly Tone[] | undefined): void {
    if (tones && isAudible(loaded)) this.parts.speaker.play(loaded.session.id, tones);
  }
}

function toListener({ id, board, players }: Session): Listener {
  return { sessionId: id, guildId: board.guildId, userIds: players.map((player) => player.id) };
}

function isAudible({ session, game, mode }: LoadedSession): boolean {
  return game.sound !== undefined && mode.isAudible?.(session) === true;
}
