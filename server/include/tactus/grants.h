/* For tac_server_config. docs/server.md explains each. */
#pragma once

/* What a player needs leave for on a server with a key. */
enum {
    TAC_GRANT_LOCKSTEP = 1,     /* which shows the whole world */
    TAC_GRANT_TELEPORT = 2,     /* set_pose, and moving between spaces */
    TAC_GRANT_SCENERY = 4,      /* what others cannot push aside */
    TAC_GRANT_MESHES = 8,       /* meshes and height fields of its own */
    TAC_GRANT_DEFINITIONS = 16, /* the ops that name something for the whole world */
    TAC_GRANT_WORLD = 32,       /* the ops that act on the whole world */
    TAC_GRANT_MESSAGES = 64,    /* game messages to other players */
    TAC_GRANT_MEDIA = 128,      /* spawning media, and pushing or holding anybody's */
    TAC_GRANT_ALL = 255         /* of this release */
};
