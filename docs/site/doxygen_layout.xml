<doxygenlayout version="1.0">
  <!-- The API reference's menu. Its pages keep Doxygen's own layout. -->
  <navindex>
    <tab type="user" url="../../index.html" title="Manual"/>
    <tab type="filelist" title="Headers" intro="Each header has one job."/>
    <tab type="namespacelist" title="Namespaces" intro="The library is in gnomon, and each model in a namespace within it."/>
    <tab type="classlist" title="Types" intro="Every public class and struct."/>
    <tab type="namespacemembers" title="Functions, aliases and constants"/>
  </navindex>
</doxygenlayout>
