#include <gnomon/space/detail/site.hpp>

namespace gnomon::detail {
namespace {

std::string describe(const XPoint<double>& point) { return concatenate("x ", point.x); }

std::string describe(const XYPoint<double>& point) {
  return concatenate("x ", point.x, ", y ", point.y);
}

std::string describe(const LonLat<double>& point) {
  return concatenate("longitude ", point.lon, ", latitude ", point.lat);
}

template <class T>
bool same(const T* a, const T* b) {
  return a == b || *a == *b;
}

std::string staggering_of(const Site& site) {
  return (site.level < 0 ? "the " : concatenate("level ", site.level, " of the ")) +
         name_of(site.staggering);
}

}  // namespace

const char* name_of(Staggering staggering) {
  return staggering == Staggering::faces ? "faces" : "centres";
}

std::string describe_column(const Recipe& horizontal, Index column) {
  const Index ni = horizontal.ni(), nodes = ni * horizontal.nj();
  const auto xi = [&](Index k) {
    return horizontal.quadrature.nodes()[static_cast<std::size_t>(k)];
  };
  return std::visit(
      [&](const auto& mesh) {
        return describe(point_in(mesh, horizontal.part().first() + column / nodes, xi(column % ni),
                                 xi(column % nodes / ni)));
      },
      horizontal.mesh);
}

std::string Site::description() const {
  const std::string masked = mask != nullptr ? ", " + mask->description() : "";
  if (vertical == nullptr || lattice() != nullptr)
    return "the " + horizontal->description() + masked;
  return concatenate(staggering_of(*this), " of ", vertical->description(), masked, ", over the ",
                     horizontal->description());
}

std::string Site::describe_point(Index column, int k) const {
  if (const Lattice* const mesh = lattice()) {
    const Index element = mesh_element(column);
    return concatenate("point (", element % mesh->count(0), ", ", element / mesh->count(0), ", ", k,
                       "): ", describe(point_in(*mesh, element, 0, 0)), ", z ", height(k, column));
  }
  const Index ni = horizontal->ni(), nodes = ni * horizontal->nj();
  const int number = level < 0 ? k : level;
  return concatenate("element ", horizontal->part().first() + column / nodes, ", node (",
                     column % ni, ", ", column % nodes / ni, "), level ", number, ": ",
                     describe_column(*horizontal, column), ", height ", height(k, column));
}

bool share_cells(const Site& a, const Site& b) {
  return a.lattice() != nullptr && b.lattice() != nullptr &&
         a.lattice()->has_cells_of(*b.lattice()) && a.horizontal->comm == b.horizontal->comm;
}

bool share_grid(const Site& a, const Site& b) {
  return (share_cells(a, b) || same(a.horizontal, b.horizontal)) &&
         (a.vertical == nullptr || b.vertical == nullptr ||
          (same(a.vertical, b.vertical) && same_mask(a.mask, b.mask)));
}

bool combine(const Site& a, const Site& b) {
  if (a.lattice() != nullptr) return same(a.horizontal, b.horizontal);
  return share_grid(a, b) &&
         (a.vertical == nullptr || b.vertical == nullptr || a.staggering == b.staggering);
}

void fail_on_spaces(const char* operation, const std::string& first_name, const Site& first,
                    const std::string& second_name, const Site& second) {
  const bool has_level = first.level >= 0 || second.level >= 0;
  const char* const move_level = "Move the level to the horizontal space with on_horizontal.";
  if (share_grid(first, second) && first.lattice() == nullptr) {
    fail(operation, ": \"", first_name, "\" and \"", second_name,
         "\" are on different spaces: their staggering differs. \"", first_name, "\" is on ",
         staggering_of(first), ", and \"", second_name, "\" on ", staggering_of(second), ". ",
         has_level ? move_level : "Move one with interp_c2f or interp_f2c.");
  }
  const char* cure = "Build both on one space.";
  if (same(first.horizontal, second.horizontal)) {
    if (has_level) cure = move_level;
  } else if (first.horizontal->comm != second.horizontal->comm) {
    cure = "Give both spaces the same communicator.";
  } else if (first.horizontal->mesh == second.horizontal->mesh) {
    cure = "Move one with interpolate or restrict_to.";
  } else if (std::holds_alternative<PointCloud>(first.horizontal->mesh) &&
             std::holds_alternative<PointCloud>(second.horizontal->mesh)) {
    cure = "Give both clouds the same places, in the same order.";
  }
  fail(operation, ": \"", first_name, "\" and \"", second_name, "\" are on different spaces. \"",
       first_name, "\" is on ", first.description(), "; \"", second_name, "\" is on ",
       second.description(), ". ", cure);
}

Operand named_operand(const Site& site, const char* name) {
  return {site, name,
          [](const Operand& self) { return std::string(static_cast<const char*>(self.object)); }};
}

void check_combine(const char* operation, const Operand& first, const Operand& second) {
  if (combine(first.site, second.site)) return;
  fail_on_spaces(operation, first.name(), first.site, second.name(), second.site);
}

void check_share_grid(const char* operation, const Operand& first, const Operand& second) {
  if (!share_grid(first.site, second.site)) check_combine(operation, first, second);
}

void check_same_mask(const char* operation, const Operand& first, const Operand& second) {
  if (same_mask(first.site.mask, second.site.mask)) return;
  const auto columns = [](const Site& site) {
    return site.is_masked() ? site.mask->description() : "no mask";
  };
  fail(operation, ": \"", first.name(), "\" (", columns(first.site), ") and \"", second.name(),
       "\" (", columns(second.site), ") have different masks. Give both the same, as a space's ",
       "horizontal() has it, or with with_mask.");
}

void check_has_neighbours(const char* operation, const Operand& operand) {
  if (std::holds_alternative<PointCloud>(operand.site.horizontal->mesh)) {
    fail(operation, ": \"", operand.name(), "\" is on a cloud of independent points, which have ",
         "no neighbours for a horizontal operator to read. Apply it on a CubedSphere, and remap ",
         "the result to the points.");
  }
  if (!operand.site.is_masked()) return;
  fail(operation, ": \"", operand.name(),
       "\" is on a space with a mask, whose masked columns hold ",
       "no values for a horizontal operator to read. Assign it to a field on the ",
       "space's without_mask(), and give that values in those columns.");
}

void check_weak_form(const char* operation, const Operand& operand) {
  const Quadrature& nodes = operand.site.horizontal->quadrature;
  if (!nodes.is_uniform()) return;
  fail(operation, ": \"", operand.name(), "\" is on ", nodes.description(),
       " nodes, whose weights ",
       "are too inexact to integrate by parts. Take a strong derivative, or interpolate to ",
       "Gauss-Lobatto nodes.");
}

void check_has_tangents(const char* operation, const Operand& operand) {
  if (!is_independent_points(operand.site.horizontal->mesh)) return;
  fail(operation, ": \"", operand.name(), "\" is on independent columns, which have no horizontal ",
       "tangents. Convert a field with to_local before taking its column.");
}

void check_cell(const char* operation, const CellBlock& block, int i, int j, Index k) {
  const IndexRange* const own = block.own;
  if (own[0].holds(i) && own[1].holds(j) && k >= 0 && k < own[2].end) return;
  fail(operation, ": there is no point (", i, ", ", j, ", ", k, ")",
       block.cells.comm.size() > 1 ? " on this rank" : "", ". i is ", own[0].first, " to ",
       own[0].end - 1, ", j is ", own[1].first, " to ", own[1].end - 1, " and k is 0 to ",
       own[2].end - 1, ".");
}

void check_node(const char* operation, const Site& site, int level, int i, int j, Index element) {
  const int ni = site.horizontal->ni(), nj = site.horizontal->nj();
  const Index elements = site.horizontal->part().count();
  if (i < 0 || i >= ni || j < 0 || j >= nj || element < 0 || element >= elements) {
    fail(operation, ": there is no node (", i, ", ", j, ") of element ", element, " in ", elements,
         " elements of ", ni, " x ", nj, " nodes",
         site.horizontal->comm.size() > 1 ? " on this rank." : ".");
  }
  if (level < 0 || level >= site.level_count()) {
    fail(operation, ": there is no level ", level, " among ", site.level_count(), ".");
  }
}

Tree extruded_tree(Tree horizontal, const Site& site) {
  horizontal.text.replace(0, horizontal.text.find(','),
                          site.has_levels() ? "ExtrudedSpace" : "LevelSpace");
  horizontal.branches.back() = {"levels: " + site.vertical->description()};
  horizontal.branches.push_back(
      {"staggering: " + (site.has_levels()
                             ? concatenate(site.level_count(), " ", name_of(site.staggering))
                             : staggering_of(site))});
  return horizontal;
}

}  // namespace gnomon::detail
