/* The completions for bash, zsh and fish. A flag with a few known values is offered once for each, as in '-mfmt=c'. */
#include "base/options.h"
#include "tools/manual/manual.h"

#define STAGE_CHOICE(constant, word, suffix, description) suffix " "
#define WARNING_CHOICE(constant, name) " " name " no-" name " error=" name

typedef enum { VALUE_NONE, VALUE_TEXT, VALUE_FILE, VALUE_FOLDER } ValueKind;

/* One word to offer. */
typedef struct {
    const char *text, *help;
    ValueKind value;
    bool is_joined, is_separate; /* where its value may be */
} Offer;

typedef VECTOR(Offer) Offers;

static const char *choices_of(const char *spelling)
{
    static const char *const rows[][2] = {
        {"--target-env=", ENVIRONMENT_CHOICES},
        {"--target-spv=", SPIRV_VERSION_CHOICES},
        {"-mfmt=", FORMAT_CHOICES},
        {"-fdiagnostics-format=", MESSAGE_STYLE_CHOICES},
        {"-fdiagnostics-color=", COLOUR_CHOICES},
        {"-fshader-stage=", STAGES(STAGE_CHOICE)},
        {"-W", "all" WARNINGS(WARNING_CHOICE)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strcmp(rows[i][0], spelling) == 0)
            return rows[i][1];
    return NULL;
}

static ValueKind value_kind(const char *name)
{
    return !*name                        ? VALUE_NONE
           : strcmp(name, "FILE") == 0   ? VALUE_FILE
           : strcmp(name, "FOLDER") == 0 ? VALUE_FOLDER
                                         : VALUE_TEXT;
}

static Offers list_offers(const ListedFlags *flags)
{
    Offers offers = {0};
    FOR_EACH(flag, flags)
        FOR_EACH_SPELLING(spelling, flag->spellings) {
            const char *text = arena_string(arena, spelling.text, spelling.length), *choices = choices_of(text);
            if (!choices)
                PUSH(arena, &offers,
                     (Offer){text, flag->help, value_kind(flag->value_name), spelling.may_be_joined,
                             spelling.may_be_separate});
            FOR_EACH_SPELLING(choice, choices ? choices : "")
                PUSH(arena, &offers,
                     (Offer){arena_format(arena, "%s%.*s", text, (int)choice.length, choice.text), flag->help});
        }
    return offers;
}

/* Prints the text for a string in single quotes. `quote` is how the shell writes one there. */
static void print_escaped(const char *text, const char *special, const char *quote)
{
    for (; *text; text++)
        if (*text == '\'')
            fputs(quote, stdout);
        else
            printf(strchr(special, *text) ? "\\%c" : "%c", *text);
}

/* Bash splits words at '=', so the function reads the line itself, and offers only what follows the last split. */
void write_bash(const ListedFlags *flags)
{
    Offers offers = list_offers(flags);
    printf("_glslcc() {\n"
           "    local line=${COMP_LINE:0:COMP_POINT}\n"
           "    local word=${line##*[[:space:]]} flags='");
    FOR_EACH(offer, &offers)
        printf("\n        %s", offer->text);
    printf("'\n"
           "    COMPREPLY=()\n"
           "    [[ $word == -* ]] || return 0\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$flags\" -- \"$word\")\n"
           "    [[ ${#COMPREPLY[@]} != 1 || ${COMPREPLY[0]} != *= ]] || compopt -o nospace 2>/dev/null\n"
           "    [[ $word != *=* || $COMP_WORDBREAKS != *=* ]] || COMPREPLY=(\"${COMPREPLY[@]#\"${word%%=*}=\"}\")\n"
           "}\n"
           "complete -o default -F _glslcc glslcc\n");
}

void write_zsh(const ListedFlags *flags)
{
    static const char *const actions[] = {"", ":value: ", ":file:_files", ":folder:_files -/"};
    Offers offers = list_offers(flags);
    printf("#compdef glslcc\n\n_arguments -S \\\n");
    FOR_EACH(offer, &offers) {
        const char *placement = !offer->value || !offer->is_joined ? "" : offer->is_separate ? "+" : "-";
        printf("    '*%s%s[", offer->text, placement);
        print_escaped(offer->help, "[]\\", "'\\''");
        printf("]%s' \\\n", actions[offer->value]);
    }
    printf("    '*:shader:_files'\n");
}

/* Fish's own kinds of option cannot say '-mfmt=c', so each is offered as an argument, once a '-' has been typed. */
void write_fish(const ListedFlags *flags)
{
    Offers offers = list_offers(flags);
    FOR_EACH(offer, &offers) {
        printf("complete -c glslcc -n 'string match -q -- \"-*\" (commandline -ct)' -a '%s' -d '", offer->text);
        print_escaped(offer->help, "\\", "\\'");
        printf("'\n");
    }
}
