/* What lasts for one message, besides its arena. */
#include "clients/server/server.h"

static MapKey memo_key(Server *server, MemoKind kind, const char *key)
{
    return (MapKey){intern_name(&server->arena, &server->memo_keys, key, strlen(key))->id, kind};
}

void *recall(Server *server, MemoKind kind, const char *key)
{
    return map_find(&server->memos, memo_key(server, kind, key));
}

void *remember(Server *server, MemoKind kind, const char *key, void *value)
{
    map_store(&server->arena, &server->memos, memo_key(server, kind, key), value);
    return value;
}

void end_message(Server *server)
{
    for (; server->analyses; server->analyses = server->analyses->older)
        release_analysis(server->analyses);
    server->memo_keys = (NameTable){0};
    server->memos = (Map){0};
    arena_release(&server->arena);
}
