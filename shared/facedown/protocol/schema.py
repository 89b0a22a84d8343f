"""Prints one JSON Schema of all messages, from which the web app's types are generated."""

import json

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from facedown.protocol import chat, club, logins, messages, notices, people, ratings, requests, teaching, tournaments
from facedown.protocol.errors import Problem
from facedown.protocol.rules import Rules


class Protocol(TypedDict):
    game_message: messages.GameMessage
    lobby_message: messages.LobbyMessage
    session: messages.Session
    current_session: messages.CurrentSession
    kinds: messages.Kinds
    sample: messages.Sample
    game_list: messages.GameList
    tally: messages.Tally
    history: messages.History
    server_time: messages.ServerTime
    current_rematch: messages.CurrentRematch
    hint: teaching.Hint
    review: teaching.Review
    problem: Problem
    rules: Rules
    log_in: requests.LogIn
    challenge: logins.Challenge
    devices: logins.Devices
    device_link: logins.DeviceLink
    proof: logins.Proof
    open_table: requests.OpenTable
    join: requests.Join
    add_bot: requests.AddBot
    invite: requests.Invite
    remove: requests.Remove
    reseat: requests.Reseat
    people: people.People
    profile: people.Profile
    blocked: people.Blocked
    user_message: notices.UserMessage
    push_message: notices.PushMessage
    push_key: notices.PushKey
    action_frame: requests.ActionFrame
    say: chat.Say
    chat: chat.Chat
    chat_frame: chat.ChatFrame
    chat_removed: chat.ChatRemoved
    chat_history: chat.ChatHistory
    site: club.Site
    me: club.Me
    overview: club.Overview
    recovery_code: club.RecoveryCode
    members: club.Members
    change_member: club.ChangeMember
    login_link: club.LoginLink
    make_site_invite: club.MakeSiteInvite
    site_invites: club.SiteInvites
    reports: club.Reports
    admin_acts: club.AdminActs
    standings: ratings.Standings
    open_tournament: tournaments.OpenTournament
    tournaments: tournaments.Tournaments
    tournament: tournaments.Tournament


if __name__ == "__main__":
    print(json.dumps(TypeAdapter(Protocol).json_schema(), indent=1))
