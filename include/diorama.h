/* Diorama for C, and for any language that can call C. Link with -ldiorama. docs/c-api.md is the
 * guide.
 *
 * - A call that can fail returns a null pointer on success, and otherwise an error to free. It then
 *   leaves its results null. No call throws, prints, exits or aborts.
 * - Text and paths are UTF-8. A call copies what it keeps of its arguments.
 * - Every struct that the caller fills begins with its own size, so that a later version can add
 *   fields. Zero is each field's default, and a null pointer stands for all defaults:
 *
 *       diorama_view view = {.size = sizeof view, .sequence = "Attack"};
 *
 * - Reports are JSON, with the fields that the command prints for --json. Free one with
 *   diorama_text_free, or pass a null pointer to do without it.
 * - Calls may run side by side, but for those that change one handle or share one player.
 * - Freeing a null pointer does nothing. */
#ifndef DIORAMA_H
#define DIORAMA_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,performance-enum-size): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Such as "1.2.3". */
const char* diorama_version(void);

void diorama_text_free(char* text);

/* ---- Errors */

/** Who can mend an error. */
enum { DIORAMA_BLAME_INPUT, DIORAMA_BLAME_CALLER, DIORAMA_BLAME_MACHINE };

/** None of its texts is null. */
typedef struct diorama_error {
    const char* text;    /**< All of it, as one line for people. */
    const char* code;    /**< Stable and fit for comparing, such as "no-such-sequence". */
    const char* message; /**< The cause. */
    const char* advice;  /**< What to do about it. It may be empty. */
    const char* file;    /**< Empty when no file is concerned. */
    int32_t blame;
    int32_t line;   /**< From 1, in a text file; or else 0. */
    int64_t offset; /**< In bytes, in a binary file; or else -1. */
} diorama_error;

void diorama_error_free(diorama_error* error);

/* ---- Mounting */

/** A stack of layers in which files are sought, without regard to case. The last mounted wins. */
typedef struct diorama_files diorama_files;

/** One of the command's options, without its dashes: {"ground", "flat"}. A flag has no value. */
typedef struct diorama_setting {
    const char* name;
    const char* value;
} diorama_setting;

typedef struct diorama_files_options {
    size_t size;
    const char* encoding; /**< Of names and text that are not Unicode, such as "gbk". */
    int32_t hd;           /**< Prefers Reforged's HD art. */
    /** Any of "listfile", "product", "locale", "tileset" and "limit". */
    const diorama_setting* settings;
    size_t setting_count;
} diorama_files_options;

typedef struct diorama_memory_file {
    const char* path; /**< As the game knows it. */
    const void* bytes;
    size_t byte_count;
} diorama_memory_file;

diorama_error* diorama_files_create(const diorama_files_options* options, diorama_files** files);
/** What was opened from them stays usable. */
void diorama_files_free(diorama_files* files);

/** A folder, an archive or an installed game. */
diorama_error* diorama_mount(diorama_files* files, const char* path);
/** Files in memory, as one layer. `name` is for messages: give each layer its own. */
diorama_error* diorama_mount_memory(diorama_files* files, const char* name,
                                    const diorama_memory_file* list, size_t count);
/** An MPQ, ZIP, RAR or 7z archive in memory. */
diorama_error* diorama_mount_archive(diorama_files* files, const char* name, const void* bytes,
                                     size_t byte_count);

/* ---- Asking about a file, checking it and converting it */

typedef struct diorama_input {
    size_t size;
    const char* file;           /**< A path on disk, or a game path in `files`. */
    const char* member;         /**< The file to take when `file` is an archive. */
    const diorama_files* files; /**< Where to seek what is not beside it. */
    int32_t strict;             /**< A missing or unreadable dependency is an error. */
} diorama_input;

/** What `diorama info` says. */
diorama_error* diorama_describe(const diorama_input* input, char** report);

/** What can be shown in a folder or an archive, with the archives in it. The report has `assets`,
 * each with a `name` for people, the `file` and `member` of its input, and its `kind`: "model" or
 * "texture". What could not be opened is in `diagnostics`. */
diorama_error* diorama_list(const diorama_input* input, char** report);

/** What a file needs and lacks, for a host that fetches files. It decodes no texture. The report
 * has `missing`, each with a `path`, a `kind`, the `extensions` that may stand in for its own, the
 * file that it is asked `from`, and whether it is `optional`, as the game's tables are. A file that
 * is fetched may need others, so mount it and ask again. */
diorama_error* diorama_find_missing(const diorama_input* input, char** report);

typedef struct diorama_check_options {
    size_t size;
    /** Makes the safe repairs into this file, or into this folder when more than one model is
     * checked. That needs OpenGL. */
    const char* fix_to;
} diorama_check_options;

/** The input may be a folder. A damaged file is a finding in the report, and no error. */
diorama_error* diorama_check(const diorama_input* input, const diorama_check_options* options,
                             char** report);

typedef struct diorama_convert_options {
    size_t size;
    uint32_t version;       /**< Of MDX, MDL or BLP. */
    int32_t game_dialect;   /**< MDL as Reforged writes it, and not as editors do. */
    int32_t team;           /**< This and the next seven are for glTF. */
    const char* doodad_set; /**< This and `actor` are a name or an index. */
    const char* actor;
    double fps;               /**< At which clips are sampled. The default is 30. */
    const char* const* skins; /**< As `--skin` gives them, one by one. */
    size_t skin_count;
    const uint16_t* geosets; /**< As `--geosets` lists them. */
    size_t geoset_count;
    int32_t editable; /**< For glTF: one skeleton and no splines, for Blender. */
    float scale;      /**< This and the next two are for a model from or to MDX. */
    float turn[3];    /**< In degrees: about X, then Y, then Z. */
    float move[3];
    int32_t quality;      /**< Of textures, from 1 to 100. The default is 90. */
    int32_t texture_size; /**< The most that their longer side may be. */
    float key_error; /**< As `--key-error` has it. The default is 0.05; below 0 drops no key. */
    /** "rename-sequence", "drop-sequence" or "texture-path", with a value as the command takes. */
    const diorama_setting* edits;
    size_t edit_count;
} diorama_convert_options;

/** The extension of `output` chooses the format. On an error no file is left. */
diorama_error* diorama_convert(const diorama_input* input, const char* output,
                               const diorama_convert_options* options, char** report);

/* ---- Rendering */

/** What to show of a file. Whatever is left out is chosen to show it well. */
typedef struct diorama_view {
    size_t size;
    int32_t width; /**< The default is 512, and that of the height is the width. */
    int32_t height;
    const char* sequence;    /**< A name, an index, or "none" for the rest pose. */
    const double* time_ms;   /**< From the start of play. */
    int32_t team;            /**< Whose colour it wears, from 0 to 27. */
    const char* camera;      /**< One of the file's own: a name or an index. */
    const float* background; /**< Red, green, blue and alpha, from 0 to 1. */
    /** Any other option of `diorama render` that says how to play or to draw. */
    const diorama_setting* settings;
    size_t setting_count;
} diorama_view;

/** 8-bit red, green, blue and alpha, not premultiplied. Rows run from the top, with no padding. */
typedef struct diorama_image {
    int32_t width;
    int32_t height;
    uint8_t* pixels;
} diorama_image;

/** A picture, a clip or sound, by the extension of `output`. It needs no window, and leaves the
 * caller's OpenGL context alone. On an error no file is left. */
diorama_error* diorama_render(const diorama_input* input, const char* output,
                              const diorama_view* view, char** report);
/** The picture that a PNG would hold. The report has only `diagnostics`. */
diorama_error* diorama_render_image(const diorama_input* input, const diorama_view* view,
                                    diorama_image** image, char** report);
void diorama_image_free(diorama_image* image);

/* ---- Playing */

/** A file that is open, with a clock and a camera. */
typedef struct diorama_player diorama_player;

typedef struct diorama_player_options {
    size_t size;
    /** Starts at the moment, and with the camera, of the view's picture. Otherwise it starts as the
     * view's clip does, and is framed much alike. A view with a time is always still. */
    int32_t still;
} diorama_player_options;

/** Along the stage's axes: Z is up, and a model faces +X. */
typedef struct diorama_camera {
    float eye[3];
    float target[3];
    float fov_degrees; /**< Vertical. */
} diorama_camera;

typedef struct diorama_player_state {
    size_t size;
    int32_t sequence;   /**< Its index, or -1 for the rest pose. */
    double time_ms;     /**< From the start of play, as the view counts it. */
    double position_ms; /**< The same, but within `length_ms`. */
    double length_ms;   /**< One pass of a loop, or else the sequence with all its effects. */
    int32_t has_ended;  /**< A sequence that plays once is over, and does not repeat. */
    int32_t own_camera; /**< The index of the file's camera that it looks through, or -1. */
    diorama_camera camera;
} diorama_player_state;

/** A sound that begins. */
typedef struct diorama_sound {
    const char* name;  /**< The same for the same bytes, as long as the player lives. */
    const void* bytes; /**< A WAV, MP3, FLAC or Ogg file. With none, it only stops its channel. */
    size_t byte_count;
    float delay_ms;  /**< From the start of the step. */
    float left_gain; /**< As heard from the camera. */
    float right_gain;
    float pitch;      /**< A factor on its speed. */
    int32_t loops;    /**< Until another sound takes its channel. */
    uint64_t channel; /**< One above zero stops what was playing there. */
} diorama_sound;

diorama_error* diorama_player_open(const diorama_input* input, const diorama_view* view,
                                   const diorama_player_options* options, diorama_player** player);
void diorama_player_free(diorama_player* player);

/** What there is to choose from. The report has `sequences`, each with a `name`, `duration_ms` and
 * `loops`; `cameras`; `variants`, which gives the choices of each setting such as "doodad-set";
 * `has_team_color`; and `diagnostics`, with all warnings so far. */
diorama_error* diorama_player_describe(diorama_player* player, char** report);
diorama_error* diorama_player_get_state(diorama_player* player, diorama_player_state* state);

/** Starts another sequence, as in a view, and frames it unless the camera has been steered. */
diorama_error* diorama_player_play(diorama_player* player, const char* sequence,
                                   const diorama_player_options* options);
/** Moves the clock on by `elapsed_ms` of real time. A sequence that plays once stops at its end,
 * and begins again with the next step. */
diorama_error* diorama_player_advance(diorama_player* player, double elapsed_ms);
/** Those of the last step. They hold until the next. */
diorama_error* diorama_player_get_sounds(diorama_player* player, const diorama_sound** sounds,
                                         size_t* count);
diorama_error* diorama_player_seek(diorama_player* player, double time_ms);
/** A factor on real time, from 0.001 to 100. To pause, do not advance. */
diorama_error* diorama_player_set_speed(diorama_player* player, double speed);
/** Whether a sequence that plays once begins again, as it does by default. */
diorama_error* diorama_player_set_repeat(diorama_player* player, int32_t repeat);
diorama_error* diorama_player_set_team(diorama_player* player, int32_t team);
diorama_error* diorama_player_set_background(diorama_player* player, const float* rgba);
/** Of its frames. It is framed anew, unless the camera has been steered. */
diorama_error* diorama_player_resize(diorama_player* player, int32_t width, int32_t height);

/** These four steer the camera. Orbiting is to the right and down, in degrees; panning is to the
 * right and down, in heights of the picture; and zooming is inwards, in clicks of a wheel. */
diorama_error* diorama_player_orbit(diorama_player* player, float right, float down);
diorama_error* diorama_player_pan(diorama_player* player, float right, float down);
diorama_error* diorama_player_zoom(diorama_player* player, float clicks);
diorama_error* diorama_player_set_camera(diorama_player* player, const diorama_camera* camera);
/** Ends the steering. It looks through one of the file's cameras, by name or index, or with a null
 * pointer is framed as a view that names none. */
diorama_error* diorama_player_look_through(diorama_player* player, const char* camera);

/** Poses the present moment and lists what to draw. It needs no OpenGL. */
diorama_error* diorama_player_build_frame(diorama_player* player);

/* ---- Drawing into the current context */

/** It needs OpenGL 3.3, OpenGL ES 3.0 or WebGL2. The context that was current when it was made must
 * be current in every call, and when it is freed. One renderer serves any number of players. */
typedef struct diorama_renderer diorama_renderer;

/** The framebuffer needs a depth buffer, and a stencil buffer for Ecstatica actors' shadows. */
typedef struct diorama_target {
    size_t size;
    uint32_t framebuffer; /**< Zero is the window's. */
    int32_t x;            /**< The frame's corner, in OpenGL's window coordinates. */
    int32_t y;
    int32_t top_row_first; /**< Draws upside down, so that rows read back in image order. */
    int32_t keep_contents; /**< Draws among what is there, and clears neither colour nor depth. */
    /** The caller changes none of the context's state, and needs none put back. In a browser that
     * is much faster. */
    int32_t owns_context;
} diorama_target;

diorama_error* diorama_renderer_create(diorama_renderer** renderer);
void diorama_renderer_free(diorama_renderer* renderer);

/** Draws the player's present moment, in premultiplied colours. It builds the frame first, unless
 * that was done since the player last changed. It puts back the OpenGL state that it changes. */
diorama_error* diorama_draw(diorama_renderer* renderer, diorama_player* player,
                            const diorama_target* target);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming,performance-enum-size) */

#endif
