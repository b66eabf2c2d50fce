/* usage: thumbnail FILE OUT.png [GAME_FOLDER]
 * A framed picture of any model, building or map. It prints what the file holds, as JSON. */
#include <diorama.h>

#include <stdio.h>

int main(int count, char** words) {
    if (count != 3 && count != 4) {
        fputs("usage: thumbnail FILE OUT.png [GAME_FOLDER]\n", stderr);
        return 2;
    }
    diorama_files* files = NULL;
    diorama_error* error = diorama_files_create(NULL, &files);
    if (!error && count == 4) {
        error = diorama_mount(files, words[3]);
    }

    const diorama_input input = {.size = sizeof input, .file = words[1], .files = files};
    const float transparent[4] = {0, 0, 0, 0};
    const diorama_view view = {.size = sizeof view, .background = transparent};
    char* description = NULL;
    if (!error) {
        error = diorama_describe(&input, &description);
    }
    if (!error) {
        error = diorama_render(&input, words[2], &view, NULL);
    }

    const int status = error ? 1 : 0;
    fprintf(error ? stderr : stdout, "%s\n", error ? error->text : description);
    diorama_text_free(description);
    diorama_error_free(error);
    diorama_files_free(files);
    return status;
}
