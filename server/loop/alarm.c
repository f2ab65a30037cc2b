#include "loop/alarm.h"

#include <errno.h>
#include <unistd.h>

#include "base/durations.h"

static void ring(tac_alarm *alarm)
{
    alarm->rang_for = alarm->set_for;
    alarm->set_for = 0;
    alarm->ring(alarm->context);
}

#if defined(__linux__)
#include <poll.h>
#include <sys/timerfd.h>

static void on_readable(uv_poll_t *watcher, int status, int events)
{
    (void)status;
    (void)events;
    tac_alarm *alarm = watcher->data;
    uint64_t count;
    if (read(alarm->descriptor, &count, sizeof count) > 0)
        ring(alarm);
}

/* uv_hrtime reads CLOCK_MONOTONIC. */
int tac_alarm_init(tac_alarm *alarm, uv_loop_t *loop)
{
    alarm->descriptor = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    alarm->has_descriptor = alarm->descriptor >= 0;
    int code = alarm->has_descriptor ? uv_poll_init(loop, &alarm->poll, alarm->descriptor)
                                     : uv_translate_sys_error(errno);
    alarm->poll.data = alarm;
    return code == 0 ? uv_poll_start(&alarm->poll, UV_READABLE, on_readable) : code;
}

static void arm(tac_alarm *alarm, uint64_t time)
{
    const struct itimerspec when = {.it_value = {(time_t)(time / TAC_SECOND), (long)(time % TAC_SECOND)}};
    (void)timerfd_settime(alarm->descriptor, TFD_TIMER_ABSTIME, &when, NULL);
}

/* libuv gives a timeout of 0 while it has callbacks to run, or watchers to register. */
void tac_alarm_doze(const tac_alarm *alarm, const tac_bell *bell)
{
    if (alarm->set_for == 0 || alarm->set_for > alarm->rang_for + TAC_MILLISECOND ||
        uv_backend_timeout(alarm->poll.loop) == 0)
        return;
    struct pollfd ringers[] = {{alarm->descriptor, POLLIN, 0}, {bell->ends[0], POLLIN, 0}};
    (void)poll(ringers, sizeof ringers / sizeof *ringers, -1);
}
#else
static void on_timer(uv_timer_t *timer)
{
    ring(timer->data);
}

int tac_alarm_init(tac_alarm *alarm, uv_loop_t *loop)
{
    alarm->timer.data = alarm;
    return uv_timer_init(loop, &alarm->timer);
}

static void arm(tac_alarm *alarm, uint64_t time)
{
    uint64_t now = uv_hrtime();
    uv_update_time(alarm->timer.loop);
    uv_timer_start(&alarm->timer, on_timer,
                   time > now ? (time - now + TAC_MILLISECOND - 1) / TAC_MILLISECOND : 0, 0);
}

/* Rings are whole milliseconds apart. */
void tac_alarm_doze(const tac_alarm *alarm, const tac_bell *bell)
{
    (void)alarm;
    (void)bell;
}
#endif

void tac_alarm_free(tac_alarm *alarm)
{
    if (alarm->has_descriptor)
        close(alarm->descriptor);
}

void tac_alarm_set(tac_alarm *alarm, uint64_t time)
{
    time += time == 0;
    if (alarm->set_for != 0 && alarm->set_for <= time)
        return;
    alarm->set_for = time;
    arm(alarm, time);
}
