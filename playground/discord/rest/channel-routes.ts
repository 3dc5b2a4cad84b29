import { HOUR } from "../../../src/lib/clock.ts";
import { refusal } from "../base/errors.ts";
import { type Draft, editMessage, postMessage, readDraft } from "../world/compose.ts";
import { messagePayload } from "../world/message-payload.ts";
import type { Channel, Message } from "../world/model.ts";
import { channelPayload } from "../world/payloads.ts";
import { postOnce } from "./nonces.ts";
import type { Call, Route } from "./route.ts";
import { editable } from "./targets.ts";

function visibleChannel({ state, params }: Call): Channel {
  const channel = state.channels.get(params.channel ?? "");
  if (!channel) throw refusal("unknownChannel");
  if (!channel.botCan("ViewChannel")) throw refusal("missingAccess");
  return channel;
}

/** Channel routes cannot reach a private message, so Discord reports it as unknown. */
function publicMessage(call: Call, channel: Channel): Message {
  const message = channel.message(call.params.message ?? "");
  if (!message || message.private) throw refusal("unknownMessage");
  return message;
}

function permittedDraft(call: Call, channel: Channel): Draft {
  if (call.uploads.size > 0 && !channel.botCan("AttachFiles")) throw refusal("missingPermissions");
  const draft = readDraft(call, "channel");
  if (draft.body.embeds?.length && !channel.botCan("EmbedLinks"))
    throw refusal("missingPermissions");
  return draft;
}

function checkUnlocked(channel: Channel): void {
  if (channel.isThread() && channel.locked && !channel.botCan("ManageThreads")) {
    throw refusal("threadLocked");
  }
}

function post(call: Call): object {
  const channel = visibleChannel(call);
  call.limits.spend("channelPost", channel, call.headers);
  if (!channel.letsSend(call.state.bot)) throw refusal("missingPermissions");
  checkUnlocked(channel);
  const draft = permittedDraft(call, channel);
  const message = postOnce(call, channel, () => postMessage(call.state, { channel }, draft));
  if (channel.isThread() && channel.archived) channel.archive(false);
  return messagePayload(call.state, message);
}

function read(call: Call): object {
  const channel = visibleChannel(call);
  if (!channel.botCan("ReadMessageHistory")) throw refusal("missingAccess");
  return messagePayload(call.state, publicMessage(call, channel));
}

function edit(call: Call): object {
  const { state, limits, headers } = call;
  const channel = visibleChannel(call);
  limits.spend("channelEdit", channel, headers);
  const message = editable(publicMessage(call, channel));
  checkUnlocked(channel);
  if (state.clock.now() - message.createdAt > HOUR)
    limits.spend("oldMessageEdit", channel, headers);
  editMessage(state, message, permittedDraft(call, channel));
  return messagePayload(state, message);
}

function remove(call: Call): undefined {
  const channel = visibleChannel(call);
  call.limits.spend("channelDelete", channel, call.headers);
  publicMessage(call, channel).delete();
}

export const channelRoutes: readonly Route[] = [
  {
    name: "/channels/:channel/messages/:message",
    auth: "bot",
    methods: { GET: read, PATCH: edit, DELETE: remove },
  },
  { name: "/channels/:channel/messages", auth: "bot", methods: { POST: post } },
  {
    name: "/channels/:channel",
    auth: "bot",
    methods: { GET: (call) => channelPayload(visibleChannel(call)) },
  },
];
