/* One way to read media, from the lockstep world if there is one and else from what the server has shown. */
#include <tactus/internal/sized.h>

#include "session/session.h"
#include "snapshot/media/head.h"

static bool describe(const tac_likeness *likeness, tac_medium_info *info)
{
    if (!likeness)
        return false;
    const tac_medium_info known = tac_likeness_info(likeness);
    tac_copy_sized(info, &known);
    return true;
}

uint32_t tac_session_medium_count(const tac_session *session)
{
    return session->world ? tac_world_medium_count(tac_session_predicted_world(session))
                          : (uint32_t)session->watcher.album.pages.count;
}

bool tac_session_medium_at(const tac_session *session, uint32_t index, tac_medium_info *info)
{
    if (session->world)
        return tac_world_medium_at(tac_session_predicted_world(session), index, info);
    const tac_album *album = &session->watcher.album;
    return index < album->pages.count && describe(album->pages.items[index].newest, info);
}

bool tac_session_find_medium(const tac_session *session, tac_ref medium, tac_medium_info *info)
{
    if (session->world)
        return tac_world_find_medium(tac_session_predicted_world(session), medium, info);
    return describe(tac_album_find(&session->watcher.album, medium), info);
}

uint64_t tac_session_medium_tick(const tac_session *session, tac_id medium)
{
    if (session->world)
        return tac_world_tick(tac_session_predicted_world(session));
    const tac_likeness *likeness = tac_album_find(&session->watcher.album, (tac_ref){.id = medium});
    return likeness ? likeness->tick : 0;
}

static uint32_t count_within(uint32_t first, uint32_t count, uint32_t total)
{
    return first >= total ? 0 : count < total - first ? count : total - first;
}

uint32_t tac_session_medium_points(const tac_session *session, tac_id medium, uint32_t first, uint32_t count,
                                   tac_vec3 *points)
{
    if (session->world)
        return tac_world_medium_points(tac_session_predicted_world(session), medium, first, count, points);
    const tac_likeness *likeness = tac_album_find(&session->watcher.album, (tac_ref){.id = medium});
    count = likeness ? count_within(first, count, likeness->parts[TAC_PART_GAPS].count) : 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t *words = likeness->parts[TAC_PART_POINTS].items + 3 * (first + i);
        int32_t bits = head_of(likeness)[TAC_HEAD_POINT_BITS];
        bool is_gone = likeness->parts[TAC_PART_GAPS].items[first + i] != 0;
        points[i] = (tac_vec3){is_gone ? TAC_ABSENT : number_of_word(words[0], bits),
                               number_of_word(words[1], bits), number_of_word(words[2], bits)};
    }
    return count;
}

uint32_t tac_session_medium_faces(const tac_session *session, tac_id medium, uint32_t first, uint32_t count,
                                  uint32_t *indices)
{
    if (session->world)
        return tac_world_medium_faces(tac_session_predicted_world(session), medium, first, count, indices);
    const tac_likeness *likeness = tac_album_find(&session->watcher.album, (tac_ref){.id = medium});
    count = likeness ? count_within(first, count, (uint32_t)head_of(likeness)[TAC_HEAD_FACES]) : 0;
    if (count > 0) {
        size_t corners = (size_t)head_of(likeness)[TAC_HEAD_CORNERS];
        memcpy(indices, likeness->parts[TAC_PART_FACES].items + first * corners,
               count * corners * sizeof *indices);
    }
    return count;
}

uint32_t tac_session_medium_cells(const tac_session *session, tac_id medium, uint32_t first, uint32_t count,
                                  tac_fixed *values)
{
    if (session->world)
        return tac_world_medium_cells(tac_session_predicted_world(session), medium, first, count, values);
    const tac_likeness *likeness = tac_album_find(&session->watcher.album, (tac_ref){.id = medium});
    count = likeness ? count_within(first, count, likeness->parts[TAC_PART_CELLS].count) : 0;
    for (uint32_t i = 0; i < count; i++)
        values[i] = number_of_word(likeness->parts[TAC_PART_CELLS].items[first + i],
                                   head_of(likeness)[TAC_HEAD_CELL_BITS]);
    return count;
}
