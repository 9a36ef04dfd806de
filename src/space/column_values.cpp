#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/error.hpp>
#include <gnomon/space/extrusion.hpp>

namespace gnomon::detail {
namespace {

// The finaliser of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

}  // namespace

Fingerprint ColumnValues::fingerprint() const {
  auto column = static_cast<std::uint64_t>(horizontal.part().first() * horizontal.nodes());
  std::uint64_t own = 0;
  for (const double value : values) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    ++column;
    if (value != 0) own ^= scrambled(scrambled(column) + bits);
  }
  return combine_ranks(horizontal.comm, Combine::exclusive_or, static_cast<Index>(own));
}

void ColumnValues::check_is_on(const Recipe& wanted, const char* what) const {
  if (horizontal == wanted) return;
  fail("The ", what, " is on the ", horizontal.description(), ", but the space is on the ",
       wanted.description(), ". Build it on the same horizontal space.");
}

}  // namespace gnomon::detail
