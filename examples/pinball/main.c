/* A game's own server: the library, a scene, the rules and the page. Usage: pinball SCENE PAGE_FOLDER [PORT]
 */
#include <stdio.h>
#include <stdlib.h>

#include <tactus/server.h>

#include "rules.h"

static tac_status read_scene(const char *path, tac_scene **scene, tac_error *error)
{
    static char text[64 * 1024];
    FILE *file = fopen(path, "rb");
    if (!file) {
        snprintf(error->message, sizeof error->message, "cannot open %s", path);
        return TAC_ERROR_SYSTEM;
    }
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    return tac_scene_create(text, size, scene, error);
}

static tac_status serve(const tac_scene *scene, const char *page_folder, uint16_t port, tac_error *error)
{
    tac_hooks hooks = pinball_rules();
    tac_room_config room = tac_room_config_default();
    room.scene = scene;
    room.hooks = &hooks;
    tac_server_config config = tac_server_config_default();
    config.port = 0;
    config.web_port = port;
    config.web_folder = page_folder;
    config.stop_on_signals = true;

    tac_server *server = NULL;
    tac_status status = tac_server_create(&config, &server, error);
    if (status == TAC_OK)
        status = tac_server_add_room(server, &room, error);
    if (status == TAC_OK) {
        puts(tac_server_page_url(server));
        fflush(stdout);
        status = tac_server_run(server, error);
    }
    tac_server_destroy(server);
    return status;
}

int main(int count, char **words)
{
    char *rest = "";
    unsigned long port = count == 4 ? strtoul(words[3], &rest, 10) : TAC_DEFAULT_PORT + 1;
    if (count < 3 || count > 4 || *rest != '\0' || port > UINT16_MAX) {
        fputs("Usage: pinball SCENE PAGE_FOLDER [PORT]\n", stderr);
        return 2;
    }
    tac_scene *scene = NULL;
    tac_error error = {0};
    bool served = read_scene(words[1], &scene, &error) == TAC_OK &&
                  serve(scene, words[2], (uint16_t)port, &error) == TAC_OK;
    if (!served)
        fprintf(stderr, "pinball: %s%s%s\n", error.field, error.field[0] ? ": " : "", error.message);
    tac_scene_destroy(scene);
    return served ? 0 : 2;
}
