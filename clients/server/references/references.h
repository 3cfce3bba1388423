/* Finds every place where one name means one thing, for the requests 'references' and 'rename'.
 *
 * Each compilation has objects of its own, so a symbol is known by its sites: the places where it is written. Sites
 * that mean the same in any one compilation join one set, by union-find. The search starts at the cursor, and compiles
 * every shader that includes a file with a site of that set, until no new file comes in. It compiles each shader with
 * every recipe, and again with the macros that bring the name out of a skipped #if. */
#ifndef CLIENTS_SERVER_REFERENCES_REFERENCES_H
#define CLIENTS_SERVER_REFERENCES_REFERENCES_H

#include "clients/server/guess/guess.h"

/* One without a file stands for something else that ties sites together: a name that is linked, or one that is pasted.
 */
typedef struct NameSite {
    struct NameSite *parent; /* towards the representative of its set; NULL if it is that */
    WorkspaceFile *file;
    uint32_t offset; /* after any byte order mark */
    JsonValue *location;
    bool declares;
    const char *obstacle; /* why it cannot be renamed, or NULL */
    const struct Link *link;
} NameSite;

/* A compilation that the search has made. */
typedef struct {
    Recipe recipe;
    uint64_t meaning; /* see hash_meaning */
} Trial;

typedef struct {
    Server *server;
    const char *name, *new_name; /* the second is NULL for 'references' */
    MentionKind kind;
    bool is_local;
    bool is_known_outside; /* the application or another stage finds it by its name */
    bool has_untried_branches;
    const char *obstacle;

    NameSite *origin;
    VECTOR(NameSite *) sites;
    NameTable labels;
    Map by_place, attempts;
    WorkspaceFiles files; /* all that the compilations have read */
    Map is_read, is_searched, is_compiled;
    Map programs; /* the workspace's shaders, by program_of_path */
    VECTOR(Trial) trials;
} Occurrences;

/* occurrences.c */
Occurrences find_occurrences(const Analysis *origin, const Mention *mention, const char *new_name);
bool belongs(const Occurrences *occurrences, NameSite *site);
/* NULL if no compilation has resolved a name there. */
NameSite *site_at(const Occurrences *occurrences, const WorkspaceFile *file, uint32_t offset);
/* The site without a file that has this label. */
NameSite *labelled_site(Occurrences *occurrences, const char *label);
void join_sites(NameSite *first, NameSite *second);
void search_recipe(Occurrences *occurrences, const Recipe *recipe);
void search_shaders_with(Occurrences *occurrences, WorkspaceFile *file);

/* links.c */
/* Joins the site to those of the other sources and stages that are matched with it by name. */
void link_site(Occurrences *occurrences, const Analysis *analysis, const Mention *mention, NameSite *site);
/* Notes that a linked source has the new name already. */
void note_linked_name(Occurrences *occurrences, const Analysis *analysis, const Mention *mention);
/* Searches the sources that a site's link leads to. */
void follow_link(Occurrences *occurrences, const struct Link *link);
/* Whether such a source has the new name. */
bool is_taken_in_link(Occurrences *occurrences, const struct Link *link);
bool is_found_by_name(const Analysis *analysis, const Mention *mention);

/* rename.c */
/* A hash of the tokens and of what each name resolves to, in which the old name and the new count as one. */
uint64_t hash_meaning(const Occurrences *occurrences, const Analysis *analysis);

#endif
