/* Joins a server, throws a ball and watches it for a second. Usage: example_client [URL] */
#include <stdio.h>

#include <tactus/client.h>
#include <tactus/convert.h>

int main(int count, char **words)
{
    tac_client *client;
    tac_error error;
    if (tac_client_connect(count > 1 ? words[1] : "tcp://127.0.0.1:7777", NULL, &client, &error) != TAC_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    tac_shape sphere = tac_shape_default(TAC_SPHERE);
    sphere.radius = tac_number(0.5);
    tac_command spawn = tac_command_default(TAC_SPAWN);
    spawn.spawn.position = tac_vector(0, 10, 0);
    spawn.spawn.mass = tac_number(2);
    spawn.spawn.shapes = &sphere;
    spawn.spawn.shape_count = 1;

    tac_command push = tac_command_default(TAC_APPLY_IMPULSE);
    push.body.id = tac_client_next_id(client); /* known before the spawn is sent */
    push.apply_impulse.impulse = tac_vector(6, 0, 0);
    tac_client_send(client, &spawn, NULL, NULL, NULL);
    tac_client_send(client, &push, NULL, NULL, NULL);

    tac_notice notice = tac_notice_default();
    tac_body_info ball = tac_body_info_default();
    while (ball.position.x < tac_number(3) && notice.error.status == TAC_OK &&
           tac_client_poll(client, 5000, &notice)) {
        if (notice.type == TAC_NOTICE_TICK &&
            tac_session_find_body(tac_client_session(client), push.body, &ball))
            printf("x %.2f, y %.2f\n", tac_to_double(ball.position.x), tac_to_double(ball.position.y));
    }
    if (notice.error.status != TAC_OK)
        fprintf(stderr, "%s\n", notice.error.message);
    tac_client_close(client);
    return ball.position.x < tac_number(3);
}
