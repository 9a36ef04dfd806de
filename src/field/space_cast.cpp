#include <gnomon/field/space_cast.hpp>

namespace gnomon::detail {

void check_cast(const Recipe& recipe, int nq, MeshKind mesh) {
  if (nq != dynamic && nq != recipe.ni()) {
    fail("space_cast: the type has Nq = ", nq, ", but the space is the ", recipe.description(),
         ". Make them agree, or use Nq = gnomon::dynamic.");
  }
  const MeshKind own =
      std::visit([](const auto& one) { return mesh_kind<Plain<decltype(one)>>; }, recipe.mesh);
  if (mesh == own || mesh == MeshKind::none ||
      (mesh == MeshKind::any_surface && (own == MeshKind::rectangle || own == MeshKind::sphere)))
    return;
  const char* const names[] = {"Interval",   "Rectangle", "CubedSphere",
                               "AnySurface", "NoMesh",    "PointCloud"};
  fail("space_cast: the type's mesh is ", names[static_cast<int>(mesh)], ", but the space is the ",
       recipe.description(), ". Ask for ", names[static_cast<int>(own)], ", or for NoMesh.");
}

}  // namespace gnomon::detail
