#include "sim/timeline/text_stream.h"

#include <nlohmann/json.hpp>

namespace aicsim::timeline {

std::string Quoted(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace aicsim::timeline
