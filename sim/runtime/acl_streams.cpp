// ACL's streams and events. Simulated time passes only while the host waits, so a query waits too.
#include <fmt/core.h>

#include "acl/acl.h"
#include "sim/runtime/acl_errors.h"
#include "sim/runtime/session.h"

namespace {

using namespace aicsim;
using host::FailHandle;
using host::OnStream;
using host::PassOn;
using host::Return;
using isa::FaultKind;
using sim::CurrentRuntime;
using sim::Event;
using sim::Runtime;
using sim::Stream;

template <class Use>
aclError OnEvent(const char* call, aclrtEvent handle, Use&& use) {
  const auto runtime = CurrentRuntime();
  Event* event = runtime->FindEvent(handle);
  return event ? use(*runtime, *event) : FailHandle(call, "event");
}

template <class Use>
aclError OnEventAndStream(const char* call, aclrtEvent event_handle, aclrtStream stream_handle,
                          Use&& use) {
  return OnStream(call, stream_handle, [&](Runtime& runtime, Stream& stream) {
    return OnEvent(call, event_handle,
                   [&](Runtime&, Event& event) { return use(runtime, event, stream); });
  });
}

template <class Status>
aclError QueryEvent(const char* call, aclrtEvent handle, Status* status, Status complete,
                    Status not_recorded) {
  return OnEvent(call, handle, [&](Runtime& runtime, const Event& event) {
    if (event.latest) runtime.Synchronize(*event.latest);
    return Return(call, status, event.latest ? complete : not_recorded);
  });
}

aclError SynchronizeStream(const char* call, aclrtStream handle) {
  return OnStream(call, handle, [&](Runtime& runtime, Stream& stream) {
    return PassOn(call, runtime.Synchronize(stream));
  });
}

aclError SynchronizeEvent(const char* call, aclrtEvent handle) {
  return OnEvent(call, handle, [&](Runtime& runtime, const Event& event) {
    return event.latest ? PassOn(call, runtime.Synchronize(*event.latest)) : ACL_SUCCESS;
  });
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
  if (stream == nullptr) return host::FailNull(__func__);
  *stream = CurrentRuntime()->CreateStream();
  return ACL_SUCCESS;
}

// The flags speed up the host's side, which takes no simulated time.
aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t priority, uint32_t /*flag*/) {
  if (priority != 0) {
    return host::Fail(FaultKind::kUnsupported,
                      "aclrtCreateStreamWithConfig: priorities are not modelled; pass 0");
  }
  return aclrtCreateStream(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
  if (stream == nullptr) return FailHandle(__func__, "stream");
  const auto runtime = CurrentRuntime();
  if (runtime->FindStream(stream)) {
    runtime->DestroyStream(stream);
    return ACL_SUCCESS;
  }
  if (!runtime->MayBeReleased(stream)) return FailHandle(__func__, "stream");
  return host::Decline(
      "aclrtDestroyStream: the stream is gone; destroy it before its context, or the reset of its "
      "device",
      ACL_ERROR_INVALID_PARAM);
}

// As on a board, stopping holds for every stream of the context.
aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode) {
  if (stream == nullptr || mode > ACL_STOP_ON_FAILURE) {
    return host::Fail(FaultKind::kParameter,
                      "aclrtSetStreamFailureMode: it takes a created stream, and "
                      "ACL_CONTINUE_ON_FAILURE or ACL_STOP_ON_FAILURE");
  }
  return OnStream(__func__, stream, [&](Runtime&, Stream& found) {
    if (mode == ACL_STOP_ON_FAILURE) found.context.stops_on_failure = true;
    return ACL_SUCCESS;
  });
}

aclError aclrtSynchronizeStream(aclrtStream stream) { return SynchronizeStream(__func__, stream); }

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t /*timeout*/) {
  return SynchronizeStream(__func__, stream);
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  const char* call = __func__;
  return OnStream(call, stream, [&](Runtime& runtime, Stream& found) {
    runtime.Synchronize(found);
    return Return(call, status, ACL_STREAM_STATUS_COMPLETE);
  });
}

aclError aclrtStreamGetId(aclrtStream stream, int32_t* streamId) {
  const char* call = __func__;
  return OnStream(call, stream, [&](Runtime&, const Stream& found) {
    return Return(call, streamId, static_cast<int32_t>(found.number));
  });
}

aclError aclrtCreateEvent(aclrtEvent* event) {
  if (event == nullptr) return host::FailNull(__func__);
  *event = CurrentRuntime()->CreateEvent();
  return ACL_SUCCESS;
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t /*flag*/) {
  return aclrtCreateEvent(event);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flag*/) {
  return aclrtCreateEvent(event);
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return OnEvent(__func__, event, [&](Runtime& runtime, Event&) {
    runtime.DestroyEvent(event);
    return ACL_SUCCESS;
  });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return OnEventAndStream(__func__, event, stream, [](Runtime& runtime, Event& found, Stream& on) {
    runtime.Record(found, on);
    return ACL_SUCCESS;
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return OnEventAndStream(__func__, event, stream, [](Runtime&, Event& found, Stream&) {
    found.latest.reset();
    return ACL_SUCCESS;
  });
}

aclError aclrtQueryEvent(aclrtEvent event, aclrtEventStatus* status) {
  return QueryEvent(__func__, event, status, ACL_EVENT_STATUS_COMPLETE, ACL_EVENT_STATUS_NOT_READY);
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return QueryEvent(__func__, event, status, ACL_EVENT_RECORDED_STATUS_COMPLETE,
                    ACL_EVENT_RECORDED_STATUS_NOT_READY);
}

aclError aclrtSynchronizeEvent(aclrtEvent event) { return SynchronizeEvent(__func__, event); }

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t /*timeout*/) {
  return SynchronizeEvent(__func__, event);
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return OnEventAndStream(__func__, event, stream, [](Runtime& runtime, Event& found, Stream& on) {
    if (!found.latest) {
      return host::Fail(FaultKind::kUnsupported,
                        "aclrtStreamWaitEvent: the event is not recorded yet; call "
                        "aclrtRecordEvent first");
    }
    runtime.Enqueue(on, sim::WaitTask{found.latest});
    return ACL_SUCCESS;
  });
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  const auto runtime = CurrentRuntime();
  const Event* start = runtime->FindEvent(startEvent);
  const Event* end = runtime->FindEvent(endEvent);
  for (const Event* event : {start, end}) {
    if (event == nullptr) return FailHandle(__func__, "event");
    if (!event->latest)
      return host::Fail(FaultKind::kState, "aclrtEventElapsedTime: an event is not recorded");
    runtime->scheduler().Finish(*event->latest);
  }
  const double us = sim::CurrentPlatform().Microseconds(*end->latest->time - *start->latest->time);
  return Return(__func__, ms, static_cast<float>(us / 1000));
}
