#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/error.hpp>
#include <gnomon/space/extrusion.hpp>

#include "split_mix.hpp"

namespace gnomon::detail {

Fingerprint ColumnValues::fingerprint() const {
  auto column = static_cast<std::uint64_t>(horizontal.part().first() * horizontal.nodes());
  std::uint64_t own = 0;
  for (const double value : values) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    ++column;
    if (value != 0) own ^= split_mix(split_mix(column) + bits);
  }
  return combine_ranks(horizontal.comm, Combine::exclusive_or, static_cast<Index>(own));
}

void ColumnValues::check_is_on(const Recipe& wanted, const char* what) const {
  if (horizontal == wanted) return;
  fail("The ", what, " is on the ", horizontal.description(), ", but the space is on the ",
       wanted.description(), ". Build it on the same horizontal space.");
}

}  // namespace gnomon::detail
